package dev.asmgrade.asm.gas;

import dev.asmgrade.asm.model.Label;
import dev.asmgrade.source.Dialect;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What earlier lines have changed about how the next one is read. */
final class Syntax {
    boolean intel;
    /** Whether registers need no {@code %}. */
    boolean bareRegisters;

    private final Map<Long, Label> behind = new HashMap<>();
    private final Map<Long, Label> ahead = new HashMap<>();

    Syntax(boolean intel) {
        this.intel = intel;
        this.bareRegisters = intel;
    }

    Dialect dialect() {
        return intel ? Dialect.INTEL : Dialect.ATT;
    }

    /** The label that {@code 1f} or {@code 1b} means here; null if there is none behind. */
    @Nullable
    Label numeric(long number, boolean forward) {
        if (forward && !ahead.containsKey(number)) {
            ahead.put(number, new Label(""));
        }
        return (forward ? ahead : behind).get(number);
    }

    /** The label that {@code 1:} defines here. */
    Label defineNumeric(long number) {
        Label awaited = ahead.remove(number);
        Label label = awaited != null ? awaited : new Label("");
        behind.put(number, label);
        return label;
    }
}

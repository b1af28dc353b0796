package dev.asmgrade.exercise;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code calls} asks for.
 *
 * @param sequence the calls of the functions named here must be exactly these
 */
public record Calls(List<Pattern> sequence, List<Count> counts, List<Order> orders) {
    public static final Calls NONE = new Calls(List.of(), List.of(), List.of());

    /** A value in a call. Its type is known only once the call's overload is. */
    public sealed interface Operand {
        record Anything() implements Operand {}

        record Integral(long value) implements Operand {}

        record Fractional(double value) implements Operand {}

        record Literal(byte[] bytes) implements Operand {}

        /** The address of a declared global or function. */
        record Label(String name, long offset) implements Operand {}

        record Variable(String name, long offset) implements Operand {}
    }

    /** {@code NAME(ARGUMENTS) -> RESULT}, or {@code ...}. */
    public record Pattern(
            String name, List<Operand> arguments, @Nullable Operand result, int line) {
        public boolean isGap() {
            return name.equals("...");
        }
    }

    /** {@code not NAME} is a count of none. */
    public record Count(Pattern pattern, long least, long most) {}

    public record Order(Pattern earlier, Pattern later) {}

    /** Every pattern that names a function. */
    public List<Pattern> patterns() {
        List<Pattern> all = new ArrayList<>();
        for (Pattern pattern : sequence) {
            if (!pattern.isGap()) {
                all.add(pattern);
            }
        }
        for (Count count : counts) {
            all.add(count.pattern());
        }
        for (Order order : orders) {
            all.add(order.earlier());
            all.add(order.later());
        }
        return all;
    }
}

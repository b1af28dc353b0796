package dev.asmgrade.result;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Scores as every format prints them. */
public final class Points {
    private Points() {}

    /** Empty for a score that is still open. */
    public static String text(@Nullable BigDecimal points) {
        return points == null ? "" : points.stripTrailingZeros().toPlainString();
    }

    public static String outOf(BigDecimal score, BigDecimal most) {
        return text(score) + "/" + text(most);
    }
}

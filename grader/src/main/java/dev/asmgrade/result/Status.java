package dev.asmgrade.result;

import java.util.Locale;

/** How a case, an exercise or a student stands. */
public enum Status {
    PASSED,
    FAILED,
    REVIEW,
    MISSING;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}

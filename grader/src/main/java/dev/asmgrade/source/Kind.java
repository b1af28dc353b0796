package dev.asmgrade.source;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The kinds of finding. Their ids are part of the exercise format and of every report. */
public enum Kind {
    SYNTAX,
    LINK,
    MISMATCH,
    CALL_ORDER,
    RULE,
    LEAK,
    DOUBLE_FREE,
    INVALID_FREE,
    USE_AFTER_FREE,
    MISMATCHED_FREE,
    OUT_OF_BOUNDS,
    BAD_ADDRESS,
    UNINITIALISED,
    CALLEE_SAVED,
    STACK_ALIGNMENT,
    STACK_IMBALANCE,
    CONVENTION,
    STACK_OVERFLOW,
    DIVIDE_ERROR,
    UNCAUGHT_EXCEPTION,
    ABORTED,
    EARLY_EXIT,
    LIMIT,
    NO_UNWIND_INFO,
    UNSUPPORTED,
    INTERNAL;

    private final String id = name().toLowerCase(Locale.ROOT).replace('_', '-');

    public String id() {
        return id;
    }

    /** Whether the fault is ours, so that a person must grade the work. */
    public boolean needsReview() {
        return this == UNSUPPORTED || this == INTERNAL;
    }

    public static Optional<Kind> byId(String id) {
        return Arrays.stream(values()).filter(kind -> kind.id.equals(id)).findFirst();
    }
}

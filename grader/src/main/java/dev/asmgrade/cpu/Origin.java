package dev.asmgrade.cpu;

/**
 * Why a value is undefined.
 *
 * @param site the call or instruction that destroyed or allocated it, or 0
 */
public record Origin(Cause cause, long site) {
    public enum Cause {
        UNSET_REGISTER,
        UPPER_HALF_OF_ARGUMENT,
        ABOVE_NARROW_RESULT,
        FRESH_STACK,
        FRESH_HEAP,
        DESTROYED_BY_CALL,
        /** The manual leaves this flag undefined after the instruction at the site. */
        UNDEFINED_FLAG
    }
}

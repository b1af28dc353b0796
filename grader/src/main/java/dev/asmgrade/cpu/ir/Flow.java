package dev.asmgrade.cpu.ir;

/** How control leaves an instruction. */
public enum Flow {
    NEXT,
    /** To the target if {@link Slot#NEXT} is not zero. */
    BRANCH,
    JUMP,
    CALL,
    /** To the address in {@link Slot#NEXT}. */
    COMPUTED_JUMP,
    COMPUTED_CALL,
    RETURN,
    SYSCALL,
    INT_80,
    /** There is no instruction at this address. */
    NO_CODE;

    public boolean isComputed() {
        return this == COMPUTED_JUMP || this == COMPUTED_CALL || this == RETURN;
    }

    public boolean isCall() {
        return this == CALL || this == COMPUTED_CALL;
    }
}

package dev.asmgrade.cpu.ir;

/** The faults that an instruction raises by itself. */
public enum Trap {
    MISALIGNED,
    DIVIDE_BY_ZERO,
    QUOTIENT_TOO_LARGE,
    INVALID_OPCODE,
    PRIVILEGED,
    UNSUPPORTED
}

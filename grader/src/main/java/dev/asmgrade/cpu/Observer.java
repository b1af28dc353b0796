package dev.asmgrade.cpu;

import dev.asmgrade.x86.Register;

/** Watches a run an instruction at a time. An observed run is interpreted, and takes the same steps as a plain one. */
public interface Observer {
    /** An instruction is about to run; the registers and flags are up to date. */
    default void before(Cpu cpu, long address) {}

    /** An instruction, or the library, wrote some part of a register, which is given at its full 64 or 128 bits. */
    default void wrote(Register register) {}

    /** An instruction, or the library, wrote memory or made it undefined. */
    default void wrote(long address, long size) {}

    /** An undefined value decided a branch, an address or a division, or went through a checked read from outside. */
    default void used(Taint taint) {}
}

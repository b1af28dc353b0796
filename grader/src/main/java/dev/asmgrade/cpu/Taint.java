package dev.asmgrade.cpu;

import dev.asmgrade.x86.Register;
import org.jspecify.annotations.Nullable;

/**
 * The history of an undefined value, in an observed run.
 *
 * @param firstRead the instruction that first took it from its place, or 0 while it is still there. Saving and
 *     restoring a register is no such read.
 * @param register the register that was undefined, or null for memory and the flags
 * @param address the memory that was undefined, or 0 for a register and the flags
 */
public record Taint(Origin origin, long firstRead, @Nullable Register register, long address) {}

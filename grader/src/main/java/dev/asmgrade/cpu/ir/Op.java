package dev.asmgrade.cpu.ir;

import org.jspecify.annotations.Nullable;

/**
 * {@code target = operation(x, y + constant, z) & mask}, where all but the constant and the mask are slots.
 *
 * @param bits the width of the operands, of their lanes, or of the memory; for a condition, its code
 */
public record Op(
        Operation operation,
        int target,
        int x,
        int y,
        int z,
        long constant,
        int bits,
        long mask,
        @Nullable Effect effect) {}

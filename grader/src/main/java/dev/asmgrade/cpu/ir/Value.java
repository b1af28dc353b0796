package dev.asmgrade.cpu.ir;

import dev.asmgrade.cpu.alu.Integers;

/** An operand while an instruction is built: a slot, or a constant. It is always zero-extended from its width. */
public record Value(int slot, long constant, int bits) {
    public static final Value NONE = of(0, 64);

    public static Value of(long constant, int bits) {
        return new Value(Slot.ZERO, constant & Integers.mask(bits), bits);
    }

    public boolean isConstant() {
        return slot == Slot.ZERO;
    }

    /** The same number at a greater width. */
    public Value widened(int newBits) {
        return new Value(slot, constant, newBits);
    }
}

package dev.asmgrade.cpu.ir;

import dev.asmgrade.x86.Register;

/**
 * The parts of registers whose definedness a plain run follows, as bits of two masks. The general mask has four bits
 * for each register: bytes 0, 1, 2 to 3, and 4 to 7. The vector mask has three for each XMM register: bytes 0 to 3,
 * 4 to 7, and 8 to 15; above them lie the status flags.
 */
public final class Parts {
    static final int FLAG_SHIFT = 48;

    private Parts() {}

    /** The parts that a register covers. */
    public static long of(Register register) {
        return register.isHighByte() ? 2L << (4 * register.number()) : general(register.number(), register.bits());
    }

    /** The parts in the low bits of a general-purpose register. */
    public static long general(int number, int bits) {
        return (bits / 4L - 1 & 15) << (4 * number);
    }

    /** The parts that a write defines: one of 32 bits clears the upper half. */
    public static long writtenBy(Register register) {
        return register.bits() == 32 ? general(register.number(), 64) : of(register);
    }

    /** The parts of an XMM register that hold any of the given bits. */
    public static long touched(int number, int from, int bits) {
        int end = from + bits;
        long parts = (from < 32 ? 1 : 0) | (from < 64 && end > 32 ? 2 : 0) | (end > 64 ? 4 : 0);
        return parts << (3 * number);
    }

    /** The parts of an XMM register that lie wholly within the given bits. */
    public static long covered(int number, int from, int bits) {
        int end = from + bits;
        long parts = (from == 0 && end >= 32 ? 1 : 0)
                | (from <= 32 && end >= 64 ? 2 : 0)
                | (from <= 64 && end == 128 ? 4 : 0);
        return parts << (3 * number);
    }

    public static long flags(long flags) {
        return flags << FLAG_SHIFT;
    }

    public static long flagsIn(long vectorMask) {
        return vectorMask >>> FLAG_SHIFT;
    }

    /** A bit for each undefined byte of a general-purpose register. */
    public static int bytesOf(long generalMask, int number) {
        int parts = (int) (generalMask >>> (4 * number));
        return (parts & 3) | (parts & 4) * 3 | (parts & 8) * 30;
    }

    /** The mask after a register is loaded with these undefined bytes. */
    public static long withBytes(int bytes, long generalMask, int number) {
        long parts = (bytes & 3) | ((bytes & 12) + 12 >> 2 & 4) | ((bytes & 0xf0) + 0xf0 >> 5 & 8);
        return generalMask & ~(15L << (4 * number)) | parts << (4 * number);
    }

    /** The undefined parts of one XMM register, at the place of another. */
    public static long carried(long vectorMask, int from, int to) {
        return (vectorMask >>> (3 * from) & 7) << (3 * to);
    }
}

package dev.asmgrade.cpu.alu;

/**
 * The status flags, kept lazily in two words. ZF, SF and PF follow from the last <em>result</em>, sign-extended. The
 * <em>carries</em> hold CF, AF and OF at their places in RFLAGS, and at the places of SF and PF a bit that inverts
 * what the result says, so that any combination can be stored.
 */
public final class Flags {
    public static final int CF = 1;
    public static final int PF = 1 << 2;
    public static final int AF = 1 << 4;
    public static final int ZF = 1 << 6;
    public static final int SF = 1 << 7;
    public static final int OF = 1 << 11;
    public static final int STATUS = CF | PF | AF | ZF | SF | OF;

    private Flags() {}

    /** The status flags as RFLAGS holds them. */
    public static long flags(long result, long carries) {
        long parity = (~Long.bitCount(result & 0xff) & 1) << 2;
        return carries ^ parity ^ (result >>> 63 << 7) ^ (result == 0 ? ZF : 0);
    }

    /** The result word that stands for these flags. */
    public static long resultFor(long flags) {
        return (~flags & ZF) << 2;
    }

    public static long carriesFor(long flags) {
        return (flags ^ PF) & (STATUS & ~ZF);
    }

    public static long addCarries(long x, long y, long sum, int bits) {
        return carries((x & y) | ((x | y) & ~sum), bits);
    }

    public static long subtractCarries(long x, long y, long difference, int bits) {
        return carries((~x & y) | ((~x | y) & difference), bits);
    }

    public static long compare(long x, long y, int bits) {
        return subtractCarries(x, y, x - y, bits);
    }

    /**
     * The carries, where compiled code has put off computing them.
     *
     * @param held the carries if {@code bits} is 0, and otherwise the first operand
     * @param bits the width of an addition, or minus that of a subtraction
     */
    public static long deferredCarries(long result, long held, int bits) {
        return bits == 0
                ? held
                : bits > 0 ? addCarries(held, result - held, result, bits) : compare(held, held - result, -bits);
    }

    private static long carries(long out, int bits) {
        long top = out >>> (bits - 2);
        return (top >>> 1 & 1) | (out & 8) << 1 | ((top ^ top >>> 1) & 1) << 11;
    }

    /** 1 if a condition holds. Its code is the low four bits of the {@code jcc} opcode. */
    public static long condition(long result, long carries, int code) {
        long zero = ((result | -result) >>> 63) ^ 1;
        long sign = result >>> 63 ^ carries >>> 7;
        long holds = switch (code >> 1) {
            case 0 -> carries >>> 11;
            case 1 -> carries;
            case 2 -> zero;
            case 3 -> carries | zero;
            case 4 -> sign;
            case 5 -> flags(result, carries) >>> 2;
            case 6 -> sign ^ carries >>> 11;
            default -> (sign ^ carries >>> 11) | zero;
        };
        return (holds ^ code) & 1;
    }

    /** The flags that a condition reads. */
    public static int readBy(int code) {
        return switch (code >> 1) {
            case 0 -> OF;
            case 1 -> CF;
            case 2 -> ZF;
            case 3 -> CF | ZF;
            case 4 -> SF;
            case 5 -> PF;
            case 6 -> SF | OF;
            default -> SF | OF | ZF;
        };
    }
}

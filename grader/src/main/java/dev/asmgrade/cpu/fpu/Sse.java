package dev.asmgrade.cpu.fpu;

import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.alu.Floats;

/** SSE arithmetic under MXCSR, on the bits of floats and doubles. */
public final class Sse {
    /** The bits of MXCSR that mask exceptions. */
    public static final int MASKS = 0x1f80;

    private static final int DENORMALS_ARE_ZERO = 1 << 6;
    private static final int FLUSH_TO_ZERO = 1 << 15;

    private final Arithmetic arithmetic = new Arithmetic();
    private int control = MASKS;

    public int mxcsr() {
        return control | arithmetic.exceptions;
    }

    public void setMxcsr(int value) {
        control = value & ~0x3f;
        arithmetic.exceptions = value & 0x3f;
        arithmetic.mode = value >> 13 & 3;
        arithmetic.flushesToZero = (value & FLUSH_TO_ZERO) != 0;
    }

    private long effective(long x, int bits) {
        return (control & DENORMALS_ARE_ZERO) != 0 && Format.ofBits(bits).isDenormal(x) ? x & 1L << (bits - 1) : x;
    }

    private Extended operand(long x, int bits) {
        return Format.ofBits(bits).unpack(effective(x, bits));
    }

    private void noteDenormals(long x, long y, int bits) {
        Format format = Format.ofBits(bits);
        arithmetic.exceptions |=
                format.isDenormal(effective(x, bits)) || format.isDenormal(effective(y, bits)) ? Rounder.DENORMAL : 0;
    }

    /** The operator is one of {@code + - * /}, or {@code r} for the root of x, which y must equal. */
    public long compute(char operator, long x, long y, int bits) {
        Format format = Format.ofBits(bits);
        Extended a = operand(x, bits);
        Extended b = operand(y, bits);
        Extended result = switch (operator) {
            case '+' -> arithmetic.add(a, b, format);
            case '-' -> arithmetic.subtract(a, b, format);
            case '*' -> arithmetic.multiply(a, b, format);
            case '/' -> arithmetic.divide(a, b, format);
            default -> arithmetic.root(a, format);
        };
        if (result.isNan()) {
            return Floats.nan(x, y, bits);
        }
        if (operator != '/' || !b.isZero()) {
            noteDenormals(x, y, bits);
        }
        return format.pack(result);
    }

    public int order(long x, long y, int bits, boolean signalling) {
        int order = arithmetic.order(operand(x, bits), operand(y, bits), signalling);
        if ((order & Flags.PF) == 0) {
            noteDenormals(x, y, bits);
        }
        return order;
    }

    /** x if it is in the wanted order to y, and otherwise y. */
    public long choose(long x, long y, int bits, int wanted) {
        return effective(order(x, y, bits, true) == wanted ? x : y, bits);
    }

    public long resize(long x, int bits) {
        noteDenormals(x, x, bits);
        return pack(operand(x, bits), bits == 32 ? 64 : 32);
    }

    public long fromInteger(long x, int bits) {
        return pack(Extended.ofInteger(x), bits);
    }

    private long pack(Extended value, int bits) {
        Format format = Format.ofBits(bits);
        return format.pack(arithmetic.convert(value, format));
    }

    public long toInteger(long x, int bits, int integerBits, boolean truncates) {
        return arithmetic.toInteger(operand(x, bits), integerBits, truncates ? Rounder.TOWARD_ZERO : arithmetic.mode);
    }

    /** As {@code roundsd} with this immediate. */
    public long round(long x, int bits, int immediate) {
        int before = arithmetic.exceptions;
        Extended whole = arithmetic.whole(operand(x, bits), (immediate & 4) != 0 ? arithmetic.mode : immediate & 3);
        if ((immediate & 8) != 0) {
            arithmetic.exceptions &= before | ~Rounder.INEXACT;
        }
        return Format.ofBits(bits).pack(whole);
    }
}

package dev.asmgrade.cpu.fpu;

import dev.asmgrade.cpu.alu.Flags;

/**
 * The x87's everyday case, without objects and with few branches: normal numbers, rounded to nearest. Each method does
 * nothing, and says so, in any other case, which {@link Arithmetic} then handles.
 */
public final class Shortcuts {
    /** What {@link #narrow} answers when it does nothing; it is no normal float's or double's bits. */
    public static final long DECLINED = 0;

    private static final int SIGN = 0x8000;

    public enum Operator {
        ADD,
        SUBTRACT,
        /** The operand less the destination. */
        SUBTRACT_FROM,
        MULTIPLY,
        DIVIDE,
        /** The operand over the destination. */
        DIVIDE_INTO
    }

    private Shortcuts() {}

    private static boolean isNormal(long significand, int signAndExponent) {
        return significand < 0 && (signAndExponent + 1 & Extended.SPECIAL) > 1;
    }

    /** Combines ST(destination) with ST(source). */
    public static boolean combine(Fpu fpu, Operator operator, int destination, int source) {
        return !fpu.isEmpty(source)
                && combine(fpu, operator, destination, fpu.significand(source), fpu.signAndExponent(source));
    }

    /** Combines ST(0) with a float or a double. */
    public static boolean combine(Fpu fpu, Operator operator, long bits, Format format) {
        return format.isNormal(bits)
                && combine(fpu, operator, 0, format.significandOf(bits), format.signAndExponentOf(bits));
    }

    private static boolean combine(Fpu fpu, Operator operator, int destination, long y, int yTop) {
        long x = fpu.significand(destination);
        int xTop = fpu.signAndExponent(destination);
        if (!fpu.hasDefaultRounding() || fpu.isEmpty(destination) || !isNormal(x, xTop) || !isNormal(y, yTop)) {
            return false;
        }
        if (operator == Operator.MULTIPLY) {
            return multiply(fpu, destination, x, xTop, y, yTop);
        }
        if (operator == Operator.DIVIDE || operator == Operator.DIVIDE_INTO) {
            return operator == Operator.DIVIDE
                    ? divide(fpu, destination, x, xTop, y, yTop)
                    : divide(fpu, destination, y, yTop, x, xTop);
        }
        return add(
                fpu,
                destination,
                x,
                operator == Operator.SUBTRACT_FROM ? xTop ^ SIGN : xTop,
                y,
                operator == Operator.SUBTRACT ? yTop ^ SIGN : yTop);
    }

    /** Negative, zero or positive, as the first magnitude is to the second. */
    private static long difference(long x, int xTop, long y, int yTop) {
        int gap = (xTop & Extended.SPECIAL) - (yTop & Extended.SPECIAL);
        return 2L * gap + Long.signum(x - y);
    }

    private static boolean add(Fpu fpu, int destination, long x, int xTop, long y, int yTop) {
        long swap = difference(x, xTop, y, yTop) >> 63;
        long large = x ^ (x ^ y) & swap;
        int top = xTop ^ (xTop ^ yTop) & (int) swap;
        int gap = Math.abs((xTop & Extended.SPECIAL) - (yTop & Extended.SPECIAL));
        if (gap >= 64) {
            return false;
        }
        long high = (x ^ y ^ large) >>> gap;
        long low = (x ^ y ^ large) << 1 << (63 - gap);
        if (((xTop ^ yTop) & SIGN) != 0) {
            long rest = large - high - ((low | -low) >>> 63);
            int shift = Long.numberOfLeadingZeros(rest);
            long normalised = rest << shift | -low >>> 1 >>> (63 - shift);
            return rest != 0
                    && round(fpu, destination, top & SIGN, (top & Extended.SPECIAL) - shift, normalised, -low << shift);
        }
        long sum = large + high;
        long carry = (high | ~sum) >>> 63;
        int field = (top & Extended.SPECIAL) + (int) carry;
        return round(
                fpu, destination, top & SIGN, field, sum >>> carry | carry << 63, low >>> carry | (sum & carry) << 63);
    }

    private static boolean multiply(Fpu fpu, int destination, long x, int xTop, long y, int yTop) {
        long high = Math.multiplyHigh(x, y) + x + y;
        long low = x * y;
        int shift = (int) (~high >>> 63);
        int field = (xTop & Extended.SPECIAL) + (yTop & Extended.SPECIAL) - Extended.BIAS + 1 - shift;
        return round(fpu, destination, (xTop ^ yTop) & SIGN, field, high << shift | low >>> 63 & shift, low << shift);
    }

    private static boolean divide(Fpu fpu, int destination, long x, int xTop, long y, int yTop) {
        int field = (xTop & Extended.SPECIAL) - (yTop & Extended.SPECIAL) + Extended.BIAS - (x < y ? 1 : 0);
        long quotient = Arithmetic.quotient(x, y);
        return round(
                fpu, destination, (xTop ^ yTop) & SIGN, field, quotient, Arithmetic.beyondQuotient(x, y, quotient));
    }

    /** 1 if what is kept rounds up, given the bits that follow it. */
    private static long roundsUp(long kept, long rest) {
        long beyondHalf = rest << 1 | kept & 1;
        return (rest & (beyondHalf | -beyondHalf)) >>> 63;
    }

    private static void note(Fpu fpu, long rest, long up) {
        fpu.arithmetic().exceptions |= (int) ((rest | -rest) >>> 63) * Rounder.INEXACT;
        fpu.arithmetic().roundedUp = up != 0;
    }

    private static boolean round(Fpu fpu, int destination, int sign, int field, long high, long low) {
        if (field <= 0 || field >= Extended.SPECIAL || high == -1) {
            return false;
        }
        long up = roundsUp(high, low);
        note(fpu, low, up);
        fpu.setContents(destination, high + up, sign | field);
        return true;
    }

    /** Pushes a float or a double. */
    public static boolean load(Fpu fpu, long bits, Format format) {
        if (!format.isNormal(bits) || !fpu.isEmpty(7)) {
            return false;
        }
        fpu.pushIntoRoom(format.significandOf(bits), format.signAndExponentOf(bits));
        return true;
    }

    /** ST(0) as a float or a double, or {@link #DECLINED}. */
    public static long narrow(Fpu fpu, Format format) {
        long significand = fpu.significand(0);
        int exponent = (fpu.signAndExponent(0) & Extended.SPECIAL) - Extended.BIAS;
        if (!fpu.hasDefaultRounding()
                || fpu.isEmpty(0)
                || significand >= 0
                || Math.abs(exponent) >= format.maxExponent()) {
            return DECLINED;
        }
        long kept = significand >>> -format.precision();
        long rest = significand << format.precision();
        long up = roundsUp(kept, rest);
        note(fpu, rest, up);
        // The leading bit adds one to the exponent's field, and so may the rounding.
        long magnitude = (exponent + format.maxExponent() - 1L << (format.precision() - 1)) + kept + up;
        return magnitude | (fpu.signAndExponent(0) >> 15) * format.signBit();
    }

    /** ZF, PF and CF as a comparison of ST(0) with ST(index) sets them, or -1. */
    public static int order(Fpu fpu, int index) {
        long x = fpu.significand(0);
        long y = fpu.significand(index);
        int xTop = fpu.signAndExponent(0);
        int yTop = fpu.signAndExponent(index);
        if (fpu.isEmpty(0) || fpu.isEmpty(index) || !isNormal(x, xTop) || !isNormal(y, yTop)) {
            return -1;
        }
        fpu.arithmetic().roundedUp = false;
        long order = ((xTop ^ yTop) & SIGN) != 0 ? 1 : difference(x, xTop, y, yTop);
        return order == 0 ? Flags.ZF : (int) (order >>> 63) ^ xTop >> 15;
    }
}

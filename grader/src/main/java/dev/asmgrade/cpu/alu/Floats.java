package dev.asmgrade.cpu.alu;

/**
 * SSE arithmetic on the bits of one float or double, rounding to nearest. The host computes only numbers: which NaN
 * comes out differs between hosts, so that is settled here.
 */
public final class Floats {
    private Floats() {}

    public static double wide(long x) {
        return Double.longBitsToDouble(x);
    }

    public static float narrow(long x) {
        return Float.intBitsToFloat((int) x);
    }

    private static double value(long x, int bits) {
        return bits == 64 ? wide(x) : narrow(x);
    }

    private static long wideResult(double result, long x, long y) {
        return Double.isNaN(result) ? nan(x, y, 64) : Double.doubleToRawLongBits(result);
    }

    private static long narrowResult(float result, long x, long y) {
        return Float.isNaN(result) ? nan(x, y, 32) : Float.floatToRawIntBits(result);
    }

    /** The first operand that is a NaN, made quiet; or else the default NaN. */
    public static long nan(long x, long y, int bits) {
        long quiet = bits == 64 ? 0x7ff8L << 48 : 0x7fc00000L;
        return quiet | (Double.isNaN(value(x, bits)) ? x : Double.isNaN(value(y, bits)) ? y : 1L << (bits - 1));
    }

    public static long floatAdd(long x, long y, int bits) {
        return bits == 64 ? wideResult(wide(x) + wide(y), x, y) : narrowResult(narrow(x) + narrow(y), x, y);
    }

    public static long floatSubtract(long x, long y, int bits) {
        return bits == 64 ? wideResult(wide(x) - wide(y), x, y) : narrowResult(narrow(x) - narrow(y), x, y);
    }

    public static long floatMultiply(long x, long y, int bits) {
        return bits == 64 ? wideResult(wide(x) * wide(y), x, y) : narrowResult(narrow(x) * narrow(y), x, y);
    }

    public static long floatDivide(long x, long y, int bits) {
        return bits == 64 ? wideResult(wide(x) / wide(y), x, y) : narrowResult(narrow(x) / narrow(y), x, y);
    }

    public static long floatRoot(long x, int bits) {
        return bits == 64 ? wideResult(Math.sqrt(wide(x)), x, x) : narrowResult((float) Math.sqrt(narrow(x)), x, x);
    }

    /** Real CPUs differ within a relative error of 1.5 * 2^-12; all take a denormal as zero, and give none. */
    public static long floatReciprocal(long x) {
        return flushed(narrowResult(1 / narrow(flushed(x)), x, x));
    }

    public static long floatReciprocalRoot(long x) {
        return narrowResult((float) (1 / Math.sqrt(narrow(flushed(x)))), x, x);
    }

    private static long flushed(long x) {
        return (x & 0x7f800000) == 0 ? x & 0x80000000L : x;
    }

    public static long floatMinimum(long x, long y, int bits) {
        return value(x, bits) < value(y, bits) ? x : y;
    }

    public static long floatMaximum(long x, long y, int bits) {
        return value(x, bits) > value(y, bits) ? x : y;
    }

    /** ZF, PF and CF as {@code ucomisd} sets them. */
    public static long floatOrder(long x, long y, int bits) {
        double left = value(x, bits);
        double right = value(y, bits);
        return left > right ? 0 : left < right ? Flags.CF : left == right ? Flags.ZF : Flags.ZF | Flags.PF | Flags.CF;
    }

    /** A double from a float of 32 bits, or a float from a double of 64. */
    public static long floatResize(long x, int bits) {
        if (Double.isNaN(value(x, bits))) {
            return bits == 64
                    ? x >>> 63 << 31 | 0x7fc00000L | (x >>> 29 & 0x7fffff)
                    : x >>> 31 << 63 | 0x7ff8L << 48 | (x & 0x7fffff) << 29;
        }
        return bits == 64 ? Float.floatToRawIntBits((float) wide(x)) : Double.doubleToRawLongBits(narrow(x));
    }

    public static long floatFromInteger(long x, int bits) {
        return bits == 64 ? Double.doubleToRawLongBits((double) x) : Float.floatToRawIntBits((float) x);
    }

    /** Rounds to a whole number; the mode is nearest, down, up or toward zero, and from 4 up the default. */
    public static long floatRound(long x, long mode, int bits) {
        double value = value(x, bits);
        double whole = switch ((int) mode & 7) {
            case 1 -> Math.floor(value);
            case 2 -> Math.ceil(value);
            case 3 -> value < 0 ? Math.ceil(value) : Math.floor(value);
            default -> Math.rint(value);
        };
        return bits == 64 ? wideResult(whole, x, x) : narrowResult((float) whole, x, x);
    }

    public static long floatToInteger(long x, long integerBits, int bits) {
        return integer(Math.rint(value(x, bits)), integerBits);
    }

    public static long floatTruncate(long x, long integerBits, int bits) {
        return integer(value(x, bits), integerBits);
    }

    /** What does not fit becomes the least integer. */
    private static long integer(double value, long bits) {
        return Math.abs(value) < (bits == 64 ? 0x1p63 : 0x1p31) ? (long) value : 1L << (bits - 1);
    }
}

package dev.asmgrade.cpu.fpu;

/** Rounds exact results, and gathers the exceptions, all of them masked. */
public class Rounder {
    public static final int NEAREST = 0;
    public static final int DOWN = 1;
    public static final int UP = 2;
    public static final int TOWARD_ZERO = 3;

    static final int INVALID = 1;
    static final int DENORMAL = 2;
    static final int ZERO_DIVIDE = 4;
    static final int OVERFLOW = 8;
    static final int UNDERFLOW = 16;
    static final int INEXACT = 32;

    int mode;
    boolean flushesToZero;
    int exceptions;

    /** Whether the last result grew in magnitude when it was rounded. */
    boolean roundedUp;

    Rounder() {}

    final Extended invalid() {
        exceptions |= INVALID;
        return Extended.INDEFINITE;
    }

    /** What is left of 128 bits after a shift to the right, below the high word; its lowest bit is sticky. */
    static long lowAfterShift(long high, long low, int count) {
        if (count == 0) {
            return low;
        }
        if (count < 64) {
            return high << -count | low >>> count | (low << -count != 0 ? 1 : 0);
        }
        boolean lost = low != 0 || (count > 64 && (count >= 128 ? high : high << -count) != 0);
        return (count >= 128 ? 0 : high >>> count) | (lost ? 1 : 0);
    }

    static long highAfterShift(long high, int count) {
        return count < 64 ? high >>> count : 0;
    }

    private static boolean roundsUp(int how, boolean negative, long kept, long rest) {
        return how == NEAREST
                ? rest < 0 && (rest << 1 != 0 || (kept & 1) != 0)
                : rest != 0 && how == (negative ? DOWN : UP);
    }

    /** Rounds {@code high.low * 2^(exponent - 63)}, where {@code high} has its top bit set. */
    final Extended round(boolean negative, int exponent, long high, long low, Format format) {
        int spare = 64 - format.precision();
        int below = Math.max(0, format.minExponent() - exponent);
        long kept = highAfterShift(high, spare + below);
        long rest = lowAfterShift(high, low, spare + below);
        if (below > 0 && (rest != 0 || flushesToZero) && isTiny(negative, below, high, low, spare)) {
            exceptions |= UNDERFLOW | INEXACT;
            if (flushesToZero) {
                return Extended.ZERO.withSign(negative);
            }
        }
        exceptions |= rest != 0 ? INEXACT : 0;
        roundedUp = roundsUp(mode, negative, kept, rest);
        int power = exponent + below;
        if (roundedUp && kept++ == -1L >>> spare) {
            kept = Extended.INTEGER_BIT >>> spare;
            power++;
        }
        if (power > format.maxExponent()) {
            exceptions |= OVERFLOW | INEXACT;
            roundedUp = roundsUp(mode, negative, 1, -1);
            return (roundedUp ? Extended.INFINITY : new Extended(-1L << spare, format.maxExponent() + Extended.BIAS))
                    .withSign(negative);
        }
        long significand = kept << spare;
        if (significand >= 0 && format.maxExponent() == Extended.BIAS) {
            return new Extended(significand, negative ? 0x8000 : 0);
        }
        return Extended.of(negative, significand, power - 63);
    }

    /** x86 judges tininess after rounding, as if the exponent had no bound. */
    private boolean isTiny(boolean negative, int below, long high, long low, int spare) {
        long kept = high >>> spare;
        return below > 1 || kept != -1L >>> spare || !roundsUp(mode, negative, kept, lowAfterShift(high, low, spare));
    }

    /** Rounds any value to a format. */
    public final Extended convert(Extended value, Format format) {
        return format.precision() == 64 && value.isNormal() ? value : convertAnyhow(value, format);
    }

    private Extended convertAnyhow(Extended value, Format format) {
        if (value.isMalformed()) {
            return invalid();
        }
        if (value.isNan()) {
            exceptions |= value.isSignalling() ? INVALID : 0;
            return value.quiet();
        }
        return value.isZero() || value.isInfinite()
                ? value
                : round(value.isNegative(), value.exponent(), value.normalised(), 0, format);
    }

    /** Rounds to a whole number. */
    public final Extended whole(Extended value, int how) {
        if (value.isZero() || value.isMalformed() || value.exponent() >= 63) {
            return convert(value, Format.EXTENDED);
        }
        int shift = 63 - value.exponent();
        long kept = highAfterShift(value.normalised(), shift);
        long rest = lowAfterShift(value.normalised(), 0, shift);
        exceptions |= rest != 0 ? INEXACT : 0;
        roundedUp = roundsUp(how, value.isNegative(), kept, rest);
        return Extended.of(value.isNegative(), roundedUp ? kept + 1 : kept, 0);
    }

    /** Rounds to a signed integer; what does not fit gives the least one. */
    public final long toInteger(Extended value, int bits, int how) {
        int before = exceptions;
        Extended whole = whole(value, how);
        if (whole.isZero()) {
            return 0;
        }
        boolean least =
                whole.isNegative() && whole.exponent() == bits - 1 && whole.significand() == Extended.INTEGER_BIT;
        if (whole.exponent() >= bits - 1 && !least) {
            exceptions = before | INVALID;
            roundedUp = false;
            return -1L << (bits - 1);
        }
        long magnitude = whole.significand() >>> (63 - whole.exponent());
        return whole.isNegative() ? -magnitude : magnitude;
    }

    public final int mode() {
        return mode;
    }
}

package dev.asmgrade.cpu.fpu;

/** What a result is rounded to: the bits of its significand, and the largest exponent. */
public record Format(int precision, int maxExponent) {
    public static final Format FLOAT = new Format(24, 127);
    public static final Format DOUBLE = new Format(53, 1023);
    public static final Format EXTENDED = new Format(64, Extended.BIAS);

    public static Format ofBits(int bits) {
        return bits == 32 ? FLOAT : DOUBLE;
    }

    int minExponent() {
        return 1 - maxExponent;
    }

    long signBit() {
        return 2L * (maxExponent + 1) << (precision - 1);
    }

    /** Whether the bits of a float or a double are a denormal. */
    public boolean isDenormal(long bits) {
        long magnitude = bits & (signBit() - 1);
        return magnitude != 0 && magnitude >>> (precision - 1) == 0;
    }

    boolean isNormal(long bits) {
        return (fieldOf(bits) + 1 & 2 * maxExponent + 1) > 1;
    }

    private int fieldOf(long bits) {
        return (int) (bits >>> (precision - 1)) & 2 * maxExponent + 1;
    }

    /** That of a normal number's 80-bit form. */
    long significandOf(long bits) {
        return Extended.INTEGER_BIT | bits << -precision;
    }

    int signAndExponentOf(long bits) {
        return ((bits & signBit()) != 0 ? 0x8000 : 0) | fieldOf(bits) - maxExponent + Extended.BIAS;
    }

    /** The value of a float's or a double's bits. A signalling NaN stays one. */
    public Extended unpack(long bits) {
        boolean negative = (bits & signBit()) != 0;
        long leading = 1L << (precision - 1);
        long fraction = bits & (leading - 1);
        int field = fieldOf(bits);
        if (field > 2 * maxExponent) {
            return new Extended((leading | fraction) << (64 - precision), Extended.SPECIAL).withSign(negative);
        }
        return Extended.of(
                negative, field == 0 ? fraction : leading | fraction, Math.max(field, 1) - maxExponent - precision + 1);
    }

    /** The bits of a float or a double, for a value already rounded to it. */
    public long pack(Extended value) {
        long sign = value.isNegative() ? signBit() : 0;
        if (value.isZero()) {
            return sign;
        }
        int exponent = value.field() == Extended.SPECIAL ? maxExponent + 1 : value.exponent();
        int lost = Math.max(0, minExponent() - exponent);
        // The leading bit adds one to the exponent's field.
        return sign
                | ((long) (exponent + lost + maxExponent - 1) << (precision - 1))
                        + (value.significand() >>> (64 - precision + lost));
    }
}

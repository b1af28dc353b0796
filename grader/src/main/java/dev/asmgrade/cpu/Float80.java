package dev.asmgrade.cpu;

/** An x87 extended-precision number, as it lies in memory. */
public record Float80(long significand, int signAndExponent) {
    public static Float80 of(double value) {
        long bits = Double.doubleToRawLongBits(value);
        int exponent = value == 0 ? 0 : Math.getExponent(value) + 16383;
        return new Float80(value == 0 ? 0 : bits << 11 | Long.MIN_VALUE, (int) (bits >>> 63) << 15 | exponent);
    }

    public double toDouble() {
        double magnitude = Math.scalb((double) (significand >>> 11), (signAndExponent & 0x7fff) - 16383 - 52);
        return signAndExponent >= 0x8000 ? -magnitude : magnitude;
    }
}

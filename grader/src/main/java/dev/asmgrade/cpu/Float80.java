package dev.asmgrade.cpu;

import dev.asmgrade.cpu.fpu.Arithmetic;
import dev.asmgrade.cpu.fpu.Extended;
import dev.asmgrade.cpu.fpu.Format;

/** An x87 extended-precision number, as it lies in memory. */
public record Float80(long significand, int signAndExponent) {
    /** Exact. */
    public static Float80 of(double value) {
        return of(Extended.ofDouble(value));
    }

    /** Exact. */
    public static Float80 ofInteger(long value) {
        return of(Extended.ofInteger(value));
    }

    static Float80 of(Extended value) {
        return new Float80(value.significand(), value.signAndExponent());
    }

    Extended extended() {
        return new Extended(significand, signAndExponent & 0xffff);
    }

    /** The sum, rounded to nearest. */
    public Float80 plus(double other) {
        return of(new Arithmetic().add(extended(), Extended.ofDouble(other), Format.EXTENDED));
    }

    /** Rounded to nearest. */
    public double toDouble() {
        return Double.longBitsToDouble(Format.DOUBLE.pack(new Arithmetic().convert(extended(), Format.DOUBLE)));
    }
}

package dev.asmgrade.runtime.libc;

/** An integer as {@code strtol} and {@code scanf} read it. */
public final class IntegerText {
    private boolean negative;
    private long magnitude;
    private boolean overflowed;
    private int taken;
    private int length;

    /**
     * Reads a sign, a prefix and digits.
     *
     * @param radix 0 to take it from the prefix
     * @param binaryPrefix whether {@code 0b} is one, as it is since C23
     */
    public IntegerText(ByteSource in, int radix, boolean binaryPrefix) {
        negative = in.peek() == '-';
        if (negative || in.peek() == '+') {
            take(in);
        }
        int base = radix == 0 ? 10 : radix;
        if (in.peek() == '0') {
            take(in);
            length = taken;
            int mark = Ctype.toLower(in.peek());
            int marked = mark == 'x' ? 16 : mark == 'b' && binaryPrefix ? 2 : -1;
            if (marked > 0 && (radix == 0 || radix == marked)) {
                take(in);
                base = marked;
            } else if (radix == 0) {
                base = 8;
            }
        }
        long largest = Long.divideUnsigned(-1, base);
        for (int digit = Ctype.digit(in.peek()); digit < base; digit = Ctype.digit(in.peek())) {
            long next = magnitude * base + digit;
            overflowed |= Long.compareUnsigned(magnitude, largest) > 0 || Long.compareUnsigned(next, digit) < 0;
            magnitude = next;
            take(in);
            length = taken;
        }
    }

    private void take(ByteSource in) {
        in.advance();
        taken++;
    }

    /** How many bytes make up the number; 0 if there is none. */
    public int length() {
        return length;
    }

    /** Whether a lone {@code 0x} was taken, of which only the zero counts. */
    public boolean hasDanglingPrefix() {
        return length != 0 && taken > length;
    }

    public boolean fits(int size, boolean signed) {
        long most = signed ? (1L << 8 * size - 1) - (negative ? 0 : 1) : -1L >>> 64 - 8 * size;
        return !overflowed && Long.compareUnsigned(magnitude, most) <= 0;
    }

    /** The value in a type of {@code size} bytes, or the nearest that it has. */
    public long value(int size, boolean signed) {
        if (fits(size, signed)) {
            return negative ? -magnitude : magnitude;
        }
        return !signed ? -1 : negative ? -1L << 8 * size - 1 : (1L << 8 * size - 1) - 1;
    }
}

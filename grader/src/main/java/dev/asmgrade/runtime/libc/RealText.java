package dev.asmgrade.runtime.libc;

import dev.asmgrade.cpu.Float80;
import java.math.BigInteger;

/** A floating-point number as {@code strtod} and {@code scanf} read it, rounded correctly to any of the three types. */
public final class RealText {
    /** Enough for any decimal that lies halfway between two doubles; later digits only say whether it is exact. */
    private static final int KEPT_DIGITS = 800;
    /** Past this power of ten, every type has overflowed or underflowed. */
    private static final int FARTHEST_POWER = 6000;

    private final ByteSource in;
    private final StringBuilder digits = new StringBuilder();
    private boolean negative;
    private boolean infinite;
    private boolean notANumber;
    private int radix = 10;
    /** The digits are multiplied by ten to this power, or for hexadecimal by two. */
    private long power;

    private int taken;
    private int length;
    private boolean outOfRange;
    private boolean isCutShort;

    /** {@code decimalOnly} leaves out hexadecimal, infinity and NaN, as the C++ streams do. */
    public RealText(ByteSource in, boolean decimalOnly) {
        this.in = in;
        negative = in.peek() == '-';
        if (!accept('-')) {
            accept('+');
        }
        int first = Ctype.toLower(in.peek());
        if (!decimalOnly && (first == 'i' || first == 'n')) {
            infinite = first == 'i' && word("inf");
            notANumber = first == 'n' && word("nan");
            if (infinite) {
                isCutShort = !word("inity") && taken > length;
            }
            return;
        }
        if (accept('0')) {
            length = taken;
            radix = !decimalOnly && accept('x') ? 16 : 10;
        }
        boolean hasDigits = digits(false) || (length > 0 && radix == 10);
        isCutShort = !hasDigits && radix == 16 && in.peek() != '.';
        if (accept('.')) {
            hasDigits |= digits(true);
        }
        if (hasDigits) {
            length = taken;
            exponent();
        }
    }

    private boolean accept(char wanted) {
        boolean found = Ctype.toLower(in.peek()) == wanted;
        if (found) {
            in.advance();
            taken++;
        }
        return found;
    }

    private boolean word(String letters) {
        for (int i = 0; i < letters.length(); i++) {
            if (!accept(letters.charAt(i))) {
                return false;
            }
        }
        length = taken;
        return true;
    }

    private boolean digits(boolean isFraction) {
        int start = taken;
        int weight = radix == 16 ? 4 : 1;
        for (; Ctype.digit(in.peek()) < radix; taken++) {
            char digit = (char) in.next();
            power -= isFraction ? weight : 0;
            if (digits.length() > KEPT_DIGITS) {
                power += weight;
                if (digit != '0') {
                    digits.setCharAt(KEPT_DIGITS, '1');
                }
            } else if (digit != '0' || digits.length() > 0) {
                digits.append(digit);
            }
        }
        return taken > start;
    }

    private void exponent() {
        if (!accept(radix == 16 ? 'p' : 'e')) {
            return;
        }
        boolean down = accept('-');
        if (!down) {
            accept('+');
        }
        long value = 0;
        while (Ctype.isDigit(in.peek())) {
            value = Math.min(10 * value + in.next() - '0', Integer.MAX_VALUE);
            length = ++taken;
        }
        power += down ? -value : value;
    }

    /** How many bytes make up the number; 0 if there is none. */
    public int length() {
        return length;
    }

    /** Whether more was taken than belongs to the number, as in {@code 1e+}. */
    public boolean isUnfinished() {
        return taken > length;
    }

    /** Whether {@code scanf} takes it for a number. Unlike {@code strtod}, it refuses {@code 0x} and {@code infin}. */
    boolean isScannable() {
        return length > 0 && !isCutShort;
    }

    /** Whether the last conversion overflowed or underflowed. */
    public boolean isOutOfRange() {
        return outOfRange;
    }

    /** The steps that converting it takes. */
    public int cost() {
        long size = digits.length() + Math.min(Math.abs(power), FARTHEST_POWER);
        return (int) (8 + size / 2 + size * size / 4096);
    }

    /** The bits of a float (4 bytes) or a double (8). */
    public long bits(int size) {
        int fraction = size == 4 ? 23 : 52;
        Float80 parts = round(fraction + 1, size == 4 ? 0xff : 0x7ff);
        return (negative && length > 0 ? 1L << 8 * size - 1 : 0)
                | (long) parts.signAndExponent() << fraction
                | (parts.significand() & (1L << fraction) - 1);
    }

    public Float80 extended() {
        Float80 parts = round(64, 0x7fff);
        return new Float80(parts.significand(), parts.signAndExponent() | (negative && length > 0 ? 0x8000 : 0));
    }

    /** The significand of {@code precision} bits and the biased exponent, in a format whose largest one is given. */
    private Float80 round(int precision, int topExponent) {
        long leadingBit = 1L << precision - 1;
        if (infinite || notANumber || digits.length() == 0) {
            long significand = notANumber ? leadingBit | leadingBit >>> 1 : infinite ? leadingBit : 0;
            return new Float80(significand, significand == 0 ? 0 : topExponent);
        }
        int reach = radix == 16 ? 4 * FARTHEST_POWER : FARTHEST_POWER;
        int clamped = (int) Math.max(-reach, Math.min(reach, power));
        BigInteger scale = (radix == 16 ? BigInteger.TWO : BigInteger.TEN).pow(Math.abs(clamped));
        BigInteger whole = new BigInteger(digits.toString(), radix);
        BigInteger numerator = clamped > 0 ? whole.multiply(scale) : whole;
        BigInteger denominator = clamped < 0 ? scale : BigInteger.ONE;
        // Two bits more than are needed, and below them one that says whether anything is left over.
        int shift = precision + 2 - numerator.bitLength() + denominator.bitLength();
        BigInteger[] division =
                numerator.shiftLeft(Math.max(shift, 0)).divideAndRemainder(denominator.shiftLeft(Math.max(-shift, 0)));
        BigInteger wide = division[0].shiftLeft(1).add(BigInteger.valueOf(division[1].signum()));
        int exponent = wide.bitLength() - 2 - shift + topExponent / 2;
        int dropped = wide.bitLength() - precision + Math.max(0, 1 - exponent);
        BigInteger kept = wide.shiftRight(dropped);
        if (wide.testBit(dropped - 1) && (wide.getLowestSetBit() < dropped - 1 || kept.testBit(0))) {
            kept = kept.add(BigInteger.ONE);
        }
        exponent = exponent < 1 ? kept.bitLength() / precision : exponent + kept.bitLength() - precision;
        outOfRange = exponent >= topExponent || (exponent == 0 && wide.getLowestSetBit() < dropped);
        return exponent >= topExponent
                ? new Float80(leadingBit, topExponent)
                : new Float80(kept.bitLength() > precision ? leadingBit : kept.longValue(), exponent);
    }
}

package dev.asmgrade.runtime.libc;

import dev.asmgrade.cpu.Float80;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * A double or a {@code long double} taken apart, to be printed exactly.
 *
 * @param special "inf" or "nan"; empty for a number, which is the unsigned significand times two to the exponent
 * @param fractionBits how many bits of the significand {@code %a} puts after the point
 */
public record Real(boolean negative, String special, long significand, int exponent, int fractionBits) {
    /** No {@code long double} has a digit other than zero further from its first than this. */
    private static final int EXACT_DIGITS = 16_500;

    public static Real of(double value) {
        long bits = Double.doubleToRawLongBits(value);
        int biased = (int) (bits >>> 52) & 0x7ff;
        long fraction = bits & (1L << 52) - 1;
        String special = biased < 0x7ff ? "" : fraction == 0 ? "inf" : "nan";
        return new Real(
                bits < 0, special, biased == 0 ? fraction : fraction | 1L << 52, Math.max(1, biased) - 1075, 52);
    }

    public static Real of(Float80 value) {
        int biased = value.signAndExponent() & 0x7fff;
        long significand = value.significand();
        boolean isUnnormal = biased != 0 && significand >= 0;
        String special = isUnnormal ? "nan" : biased < 0x7fff ? "" : significand << 1 == 0 ? "inf" : "nan";
        return new Real((value.signAndExponent() & 0x8000) != 0, special, significand, Math.max(1, biased) - 16446, 60);
    }

    public boolean isFinite() {
        return special.isEmpty();
    }

    /** The steps that printing it takes. */
    public int cost() {
        int digits = isFinite() && significand != 0 ? Math.abs(exponent) / 16 : 0;
        return 8 + digits + digits * digits / 64;
    }

    /** The magnitude as a conversion of {@code printf} gives it; a negative precision is the default. */
    public String format(char conversion, int precision, boolean alternate) {
        int places = precision < 0 ? 6 : precision;
        String text = !isFinite()
                ? special
                : switch (Character.toLowerCase(conversion)) {
                    case 'f' -> fixed(exact(), places, alternate);
                    case 'e' -> scientific(exact(), places, alternate);
                    case 'g' -> general(Math.max(1, places), alternate);
                    default -> hexadecimal(precision, alternate);
                };
        return Character.isUpperCase(conversion) ? text.toUpperCase(Locale.ROOT) : text;
    }

    private BigDecimal exact() {
        if (significand == 0) {
            return BigDecimal.ZERO;
        }
        int zeros = Long.numberOfTrailingZeros(significand);
        BigInteger odd = unsigned(significand >>> zeros);
        int power = exponent + zeros;
        return power >= 0
                ? new BigDecimal(odd.shiftLeft(power))
                : new BigDecimal(odd.multiply(BigInteger.valueOf(5).pow(-power)), -power);
    }

    static BigInteger unsigned(long bits) {
        BigInteger low = BigInteger.valueOf(bits & Long.MAX_VALUE);
        return bits < 0 ? low.setBit(63) : low;
    }

    private static String fixed(BigDecimal value, int places, boolean alternate) {
        int exactPlaces = Math.min(places, Math.max(1, value.scale()));
        String text = value.setScale(exactPlaces, RoundingMode.HALF_EVEN).toPlainString();
        return text + (places == 0 && alternate ? "." : "0".repeat(places - exactPlaces));
    }

    private static BigDecimal rounded(BigDecimal value, int digits) {
        return value.round(new MathContext(Math.min(digits, EXACT_DIGITS), RoundingMode.HALF_EVEN));
    }

    private static int magnitude(BigDecimal value) {
        return value.signum() == 0 ? 0 : value.precision() - value.scale() - 1;
    }

    private static String scientific(BigDecimal value, int places, boolean alternate) {
        BigDecimal rounded = rounded(value, places + 1);
        String digits = rounded.unscaledValue().toString();
        int power = magnitude(rounded);
        return digits.charAt(0)
                + (places > 0 || alternate ? "." : "")
                + digits.substring(1)
                + "0".repeat(places + 1 - digits.length())
                + (power < 0 ? "e-" : "e+")
                + (Math.abs(power) < 10 ? "0" : "")
                + Math.abs(power);
    }

    private String general(int digits, boolean alternate) {
        BigDecimal rounded = rounded(exact(), digits);
        int power = magnitude(rounded);
        BigDecimal shown = alternate ? rounded : rounded.stripTrailingZeros();
        if (power < -4 || power >= digits) {
            return scientific(shown, (alternate ? digits : shown.precision()) - 1, alternate);
        }
        return fixed(shown, alternate ? digits - 1 - power : Math.max(0, shown.scale()), alternate);
    }

    private String hexadecimal(int precision, boolean alternate) {
        int needed = significand == 0 ? 0 : Math.max(0, fractionBits / 4 - Long.numberOfTrailingZeros(significand) / 4);
        int places = precision < 0 ? needed : precision;
        int kept = Math.min(places, fractionBits / 4);
        int dropped = fractionBits - 4 * kept;
        long bits = significand >>> dropped;
        long rest = dropped == 0 ? 0 : significand << (64 - dropped);
        if (rest < 0 && (rest != Long.MIN_VALUE || (bits & 1) != 0)) {
            bits++;
        }
        int power = significand == 0 ? 0 : exponent + fractionBits;
        String digits = Long.toHexString(bits);
        if (digits.length() > kept + 1) {
            digits = digits.substring(0, kept + 1);
            power += 4;
        }
        digits = "0".repeat(kept + 1 - digits.length()) + digits;
        return "0x" + digits.charAt(0) + (places > 0 || alternate ? "." : "") + digits.substring(1)
                + "0".repeat(places - kept) + (power < 0 ? "p" : "p+") + power;
    }
}

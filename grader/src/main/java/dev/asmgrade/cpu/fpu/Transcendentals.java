package dev.asmgrade.cpu.fpu;

import java.math.BigInteger;

/**
 * The x87's transcendental functions. Real CPUs promise one unit in the last place, and differ within it; these are
 * all but always correctly rounded. Each is a significand times a series, with the power of two kept apart.
 */
public final class Transcendentals {
    /** The x87 reduces angles by a pi of 66 bits, which shows in results near its multiples. This is it times 2^66. */
    private static final BigInteger PI = new BigInteger("c90fdaa22168c234c", 16);

    private final Arithmetic arithmetic;

    Transcendentals(Arithmetic arithmetic) {
        this.arithmetic = arithmetic;
    }

    private Extended round(Wide value, int power) {
        arithmetic.exceptions |= Rounder.INEXACT;
        Extended sum = arithmetic.add(Extended.ofDouble(value.high()), Extended.ofDouble(value.low()), Format.EXTENDED);
        return arithmetic.scale(sum, power);
    }

    /** Whether the trigonometric instructions take an angle; they leave a larger one as it is. */
    public static boolean isInRange(Extended angle) {
        return !angle.isNormal() || angle.exponent() < 63;
    }

    public enum Ratio {
        SINE,
        COSINE,
        TANGENT
    }

    public Extended trigonometric(Ratio ratio, Extended angle) {
        Extended nan = arithmetic.screen(angle, angle);
        if (nan != null || angle.isInfinite()) {
            return nan != null ? nan : arithmetic.invalid();
        }
        if (angle.isZero()) {
            return ratio == Ratio.COSINE ? Extended.ONE : angle;
        }
        if (angle.exponent() < -1) {
            return reduced(ratio, Wide.significandOf(angle), angle.exponent(), 0);
        }
        // In units of 2^-67, in which PI is a quarter turn.
        BigInteger units = Arithmetic.unsigned(angle.normalised()).shiftLeft(angle.exponent() + 4);
        BigInteger quarters = units.add(PI.shiftRight(1)).divide(PI);
        BigInteger rest = units.subtract(quarters.multiply(PI));
        Wide offset = Wide.of(rest.shiftRight(32).doubleValue() * 0x1p32)
                .plus(Wide.of((double) (rest.longValue() & 0xffffffffL)));
        return reduced(
                ratio,
                angle.isNegative() ? offset.negated() : offset,
                -67,
                angle.isNegative() ? -quarters.intValue() : quarters.intValue());
    }

    private Extended reduced(Ratio ratio, Wide offset, int power, int quarters) {
        Wide angle = offset.scaled(power);
        Wide sine = offset.times(alternatingSeries(angle, 2));
        Wide cosine = alternatingSeries(angle, 1);
        if (ratio == Ratio.TANGENT) {
            return (quarters & 1) == 0
                    ? round(sine.over(cosine), power)
                    : round(cosine.over(sine).negated(), -power);
        }
        int turn = ratio == Ratio.COSINE ? quarters + 1 : quarters;
        Wide value = (turn & 1) == 0 ? sine : cosine;
        return round((turn & 2) == 0 ? value : value.negated(), (turn & 1) == 0 ? power : 0);
    }

    /** From 1, the cosine; from 2, the sine over the angle. */
    private static Wide alternatingSeries(Wide angle, int from) {
        Wide factor = angle.times(angle).negated();
        Wide sum = Wide.ONE;
        Wide term = Wide.ONE;
        for (double n = from; !term.isNegligible(); n += 2) {
            term = term.times(factor).over(Wide.of(n * (n + 1)));
            sum = sum.plus(term);
        }
        return sum;
    }

    /** {@code 2^x - 1}. Beyond 1 in magnitude, where it is undefined, it answers x. */
    public Extended exponential(Extended x) {
        Extended nan = arithmetic.screen(x, x);
        if (nan != null
                || x.isZero()
                || x.exponent() > 0
                || (x.exponent() == 0 && x.significand() != Extended.INTEGER_BIT)) {
            return nan != null ? nan : x.isInfinite() && x.isNegative() ? Extended.ONE.negated() : x;
        }
        if (x.exponent() == 0) {
            return round(Wide.of(x.isNegative() ? -0.5 : 1), 0);
        }
        Wide lead = Wide.significandOf(x).times(Wide.LN_2);
        Wide factor = lead.scaled(x.exponent());
        Wide sum = Wide.ONE;
        Wide term = Wide.ONE;
        for (double n = 2; !term.isNegligible(); n++) {
            term = term.times(factor).over(Wide.of(n));
            sum = sum.plus(term);
        }
        return round(lead.times(sum), x.exponent());
    }

    /** {@code y * log2(x)}. */
    public Extended logarithm(Extended y, Extended x) {
        if (x.isNegative() && !x.isZero() && !x.isNan() && !y.isNan()) {
            return arithmetic.invalid();
        }
        if (x.isZero() && (y.isNormal() || y.isDenormal())) {
            return arithmetic.divide(y.negated(), Extended.ZERO, Format.EXTENDED);
        }
        Extended nan = arithmetic.screen(y, x);
        if (nan != null) {
            return nan;
        }
        if (x.isZero() || x.isInfinite()) {

            return arithmetic.multiply(y, Extended.INFINITY.withSign(x.isZero()), Format.EXTENDED);
        }
        if (x.normalised() == Extended.INTEGER_BIT) {
            return arithmetic.multiply(y, Extended.ofInteger(x.exponent()), Format.EXTENDED);
        }
        int halvings = x.normalised() >>> 62 == 3 ? 1 : 0;
        Wide nearOne = Wide.significandOf(x).scaled(-halvings);
        Wide fraction = log2OfOnePlus(nearOne.plus(Wide.of(-1)), 0);
        return product(y, fraction.plus(Wide.of(x.exponent() + halvings)), 0);
    }

    /** {@code y * log2(1 + x)}. */
    public Extended logarithmOfOnePlus(Extended y, Extended x) {
        Extended nan = arithmetic.screen(y, x);
        if (nan != null || x.isZero()) {
            return nan != null ? nan : arithmetic.multiply(y, x, Format.EXTENDED);
        }
        if (x.exponent() >= -1) {
            return logarithm(y, arithmetic.add(x, Extended.ONE, Format.EXTENDED));
        }
        return product(y, log2OfOnePlus(Wide.significandOf(x), x.exponent()), x.exponent());
    }

    private Extended product(Extended y, Wide factor, int power) {
        if (y.isZero() || y.isInfinite()) {
            return factor.high() < 0 ? y.negated() : y;
        }
        return round(Wide.significandOf(y).times(factor), y.exponent() + power);
    }

    /** {@code log2(1 + x * 2^power) / 2^power}, by the series of the inverse hyperbolic tangent. */
    private static Wide log2OfOnePlus(Wide x, int power) {
        Wide lead = x.over(x.scaled(power).plus(Wide.of(2)));
        Wide factor = lead.times(lead).scaled(2 * power);
        Wide sum = Wide.ONE;
        Wide term = Wide.ONE;
        for (double n = 3; !term.isNegligible(); n += 2) {
            term = term.times(factor);
            sum = sum.plus(term.over(Wide.of(n)));
        }
        return lead.times(sum).scaled(1).over(Wide.LN_2);
    }

    /** The angle of the point (x, y). */
    public Extended arctangent(Extended y, Extended x) {
        Extended nan = arithmetic.screen(y, x);
        if (nan != null) {
            return nan;
        }
        boolean flat = y.isZero() || (x.isInfinite() && !y.isInfinite());
        if (flat && !x.isNegative()) {
            return Extended.ZERO.withSign(y.isNegative());
        }
        Wide angle;
        int power = 0;
        if (flat) {
            angle = Wide.of(0);
        } else if (y.isInfinite() || x.isZero()) {
            angle = Wide.PI.scaled(x.isInfinite() ? -2 : -1);
        } else {
            Wide slope = Wide.significandOf(y.withSign(false)).over(Wide.significandOf(x.withSign(false)));
            int gap = y.exponent() - x.exponent();
            power = Math.min(gap, 0);
            angle = gap <= 0
                    ? eulerSeries(slope, gap)
                    : Wide.PI
                            .scaled(-1)
                            .plus(eulerSeries(Wide.ONE.over(slope), -gap)
                                    .scaled(-gap)
                                    .negated());
        }
        if (x.isNegative()) {
            angle = Wide.PI.plus(angle.scaled(power).negated());
            power = 0;
        }
        return round(y.isNegative() ? angle.negated() : angle, power);
    }

    /** {@code atan(x * 2^power) / 2^power}, for an argument below 2. */
    private static Wide eulerSeries(Wide x, int power) {
        Wide square = x.times(x).scaled(2 * power);
        Wide factor = square.over(square.plus(Wide.ONE));
        Wide sum = Wide.ONE;
        Wide term = Wide.ONE;
        for (double n = 2; !term.isNegligible(); n += 2) {
            term = term.times(factor).times(Wide.of(n)).over(Wide.of(n + 1));
            sum = sum.plus(term);
        }
        return x.times(sum).over(square.plus(Wide.ONE));
    }
}

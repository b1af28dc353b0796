package dev.asmgrade.cpu.alu;

/** Packed integer arithmetic on one 64-bit half of a vector, in lanes of {@code bits} bits. */
public final class Lanes {
    private Lanes() {}

    /** The lowest bit of each lane. */
    private static long ones(int bits) {
        return bits == 8 ? 0x0101010101010101L : bits == 16 ? 0x0001000100010001L : bits == 32 ? 0x100000001L : 1;
    }

    private static long signs(int bits) {
        return ones(bits) << (bits - 1);
    }

    /** All ones in each lane whose top bit is set. */
    public static long laneNegative(long x, int bits) {
        return (x >>> (bits - 1) & ones(bits)) * Integers.mask(bits);
    }

    /** All ones in each lane that is not zero. */
    public static long nonZero(long x, int bits) {
        long rest = ~signs(bits);
        return laneNegative(((x & rest) + rest) | x, bits);
    }

    public static long laneAdd(long x, long y, int bits) {
        long signs = signs(bits);
        return ((x & ~signs) + (y & ~signs)) ^ ((x ^ y) & signs);
    }

    public static long laneSubtract(long x, long y, int bits) {
        long signs = signs(bits);
        return ((x | signs) - (y & ~signs)) ^ ((x ^ ~y) & signs);
    }

    public static long laneEqual(long x, long y, int bits) {
        return ~nonZero(x ^ y, bits);
    }

    /** Compares without sign. */
    public static long laneAbove(long x, long y, int bits) {
        return laneNegative((~y & x) | ((~y | x) & laneSubtract(y, x, bits)), bits);
    }

    public static long laneGreater(long x, long y, int bits) {
        return laneAbove(x ^ signs(bits), y ^ signs(bits), bits);
    }

    public static long laneAddSaturating(long x, long y, int bits) {
        long sum = laneAdd(x, y, bits);
        return saturate(sum, (x ^ sum) & (y ^ sum), x, bits);
    }

    public static long laneSubtractSaturating(long x, long y, int bits) {
        long difference = laneSubtract(x, y, bits);
        return saturate(difference, (x ^ y) & (x ^ difference), x, bits);
    }

    private static long saturate(long result, long overflow, long sign, int bits) {
        long limit = ~signs(bits) ^ laneNegative(sign, bits);
        return result ^ ((result ^ limit) & laneNegative(overflow, bits));
    }

    public static long laneShiftLeft(long x, long count, int bits) {
        return count < 0 || count >= bits ? 0 : (x & ones(bits) * (Integers.mask(bits) >>> count)) << count;
    }

    public static long laneShiftRight(long x, long count, int bits) {
        return count < 0 || count >= bits ? 0 : x >>> count & ones(bits) * (Integers.mask(bits) >>> count);
    }

    public static long laneShiftRightSigned(long x, long count, int bits) {
        long negative = laneNegative(x, bits);
        return laneShiftRight(x ^ negative, count, bits) ^ negative;
    }

    public static long laneMultiply(long x, long y, int bits) {
        long result = 0;
        for (int at = 0; at < 64; at += bits) {
            result |= ((x >>> at) * (y >>> at) & Integers.mask(bits)) << at;
        }
        return result;
    }

    /** Halves the width of signed lanes, clamping each between {@code least} and {@code most}. */
    public static long laneNarrow(long x, long least, long most, int bits) {
        long result = 0;
        for (int at = 0; at < 64; at += bits) {
            long lane = Math.max(least, Math.min(most, Integers.signExtend(x >>> at, bits)));
            result |= (lane & Integers.mask(bits / 2)) << (at / 2);
        }
        return result;
    }

    /** Doubles the width of the lanes in the low 32 bits, with zeros. */
    public static long laneSpread(long x, int bits) {
        long result = x & 0xffffffffL;
        result = bits > 16 ? result : (result | result << 16) & 0x0000ffff0000ffffL;
        return bits > 8 ? result : (result | result << 8) & 0x00ff00ff00ff00ffL;
    }

    /** The top bit of each lane, gathered. */
    public static long laneSigns(long x, int bits) {
        return bits == 8 ? (x & signs(8)) * 0x0002040810204081L >>> 56 : Integers.extractBits(x, signs(bits));
    }

    public static long sumBytes(long x) {
        long pairs = (x & 0x00ff00ff00ff00ffL) + (x >>> 8 & 0x00ff00ff00ff00ffL);
        return pairs * ones(16) >>> 48;
    }

    /** Picks eight bytes of a vector, as {@code pshufb} does. */
    public static long shuffleBytes(long low, long indexes, long high) {
        long result = 0;
        for (int at = 0; at < 64; at += 8) {
            long index = indexes >>> at;
            result |= (((index & 8) == 0 ? low : high) >>> (8 * index) & 0xff) << at;
        }
        return result & ~laneNegative(indexes, 8);
    }

    /** How many bits of a vector come before its first zero lane. */
    public static long stringBits(long low, long high, int bits) {
        int first = Long.numberOfTrailingZeros(~nonZero(low, bits));
        return first < 64 ? first : 64 + Long.numberOfTrailingZeros(~nonZero(high, bits));
    }
}

package dev.asmgrade.cpu;

import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.alu.Lanes;
import dev.asmgrade.cpu.ir.Op;

/** Which bits of a pure op's result are undefined, given the values and the undefined bits of its operands. */
final class UndefinedBits {
    private UndefinedBits() {}

    static long of(Op op, long[] values, long[] undefined) {
        long x = values[op.x()];
        long y = values[op.y()] + op.constant();
        long inX = undefined[op.x()];
        long inY = undefined[op.y()];
        long inZ = undefined[op.z()];
        return switch (op.operation()) {
            case AND -> inX & inY | inX & y | inY & x;
            case OR -> inX & inY | inX & ~y | inY & ~x;
            case SELECT -> inX != 0 ? inY | inZ | (y ^ values[op.z()]) : x != 0 ? inY : inZ;
            case EQUAL -> ((x ^ y) & ~(inX | inY)) != 0 ? 0 : 1;
            case FLAGS -> flags(x, inX, inY);
            case CONDITION -> (flags(x, inX, inY) & Flags.readBy(op.bits())) != 0 ? 1 : 0;
            case ADD_CARRIES, SUBTRACT_CARRIES, COMPARE -> Flags.CF | Flags.OF | Flags.AF;
            case MULTIPLY -> (x | inX) == 0 || (y | inY) == 0 ? 0 : upward(inX | inY);
            case TRAILING_ZEROS -> settledBy(x & ~inX, inX);
            case LEADING_ZEROS -> settledBy(Long.reverse(x & ~inX), Long.reverse(inX));
            case STRING_BITS -> stringEnd(x, y, inX, inY, op.bits());
            case ADD -> (y | inY) == 0 ? inX : upward(inX | inY);
            default ->
                switch (op.operation().spread()) {
                    case MOVED -> inY != 0 ? -1 : op.operation().apply(inX, y, inZ, op.bits());
                    case BITWISE -> inX | inY;
                    case UPWARD -> upward(inX | inY);
                    case LANES -> Lanes.nonZero(inX | inY, op.bits());
                    case ALL, IMPURE -> -1;
                };
        };
    }

    /** The undefined status flags, at their places in RFLAGS. */
    static long flags(long result, long inResult, long inCarries) {
        boolean mayBeZero = inResult != 0 && (result & ~inResult) == 0;
        return inCarries & Flags.STATUS & ~Flags.ZF
                | (mayBeZero ? Flags.ZF : 0)
                | (inResult < 0 ? Flags.SF : 0)
                | ((inResult & 0xff) != 0 ? Flags.PF : 0);
    }

    private static long upward(long bits) {
        return bits | -bits;
    }

    /** A search from the lowest bit is settled if it meets a sure hit before any doubt. */
    private static long settledBy(long hits, long doubts) {
        return Long.numberOfTrailingZeros(hits) < Long.numberOfTrailingZeros(doubts) ? 0 : -1;
    }

    private static long stringEnd(long low, long high, long inLow, long inHigh, int bits) {
        long endsLow = ~Lanes.nonZero(low | inLow, bits);
        return (endsLow | inLow) != 0
                ? settledBy(endsLow, inLow)
                : settledBy(~Lanes.nonZero(high | inHigh, bits), inHigh);
    }
}

package dev.asmgrade.cpu.ir;

/** How undefined bits pass from an operation's operands to its result. */
public enum Spread {
    /** The operation moves bits of x and z as y directs, so it can move their undefinedness too. */
    MOVED,
    /** Each bit of the result depends on the same bit of the operands. */
    BITWISE,
    /** Each bit depends on that bit and all below it. */
    UPWARD,
    /** Each lane depends on that lane. */
    LANES,
    /** Every bit depends on all. */
    ALL,
    /** It is not a pure function. */
    IMPURE
}

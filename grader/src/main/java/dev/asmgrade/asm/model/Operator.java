package dev.asmgrade.asm.model;

/** The binary operations of all dialects. A comparison gives 1 or 0. */
public enum Operator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    UNSIGNED_DIVIDE,
    UNSIGNED_REMAINDER,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    SIGNED_SHIFT_RIGHT,
    AND,
    OR,
    OR_NOT,
    XOR,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    BOTH,
    EITHER,
    JUST_ONE;

    public boolean isComparison() {
        return compareTo(EQUAL) >= 0 && compareTo(GREATER_OR_EQUAL) <= 0;
    }

    long apply(long a, long b) {
        if (b == 0 && compareTo(DIVIDE) >= 0 && compareTo(UNSIGNED_REMAINDER) <= 0) {
            throw Refusal.syntax("this expression divides by zero");
        }
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            case UNSIGNED_DIVIDE -> Long.divideUnsigned(a, b);
            case UNSIGNED_REMAINDER -> Long.remainderUnsigned(a, b);
            case SHIFT_LEFT -> a << b;
            case SHIFT_RIGHT -> a >>> b;
            case SIGNED_SHIFT_RIGHT -> a >> b;
            case AND -> a & b;
            case OR -> a | b;
            case OR_NOT -> a | ~b;
            case XOR -> a ^ b;
            case EQUAL -> a == b ? 1 : 0;
            case NOT_EQUAL -> a != b ? 1 : 0;
            case LESS -> a < b ? 1 : 0;
            case LESS_OR_EQUAL -> a <= b ? 1 : 0;
            case GREATER -> a > b ? 1 : 0;
            case GREATER_OR_EQUAL -> a >= b ? 1 : 0;
            case BOTH -> a != 0 && b != 0 ? 1 : 0;
            case EITHER -> a != 0 || b != 0 ? 1 : 0;
            case JUST_ONE -> (a != 0) != (b != 0) ? 1 : 0;
        };
    }
}

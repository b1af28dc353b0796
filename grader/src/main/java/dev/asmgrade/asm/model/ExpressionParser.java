package dev.asmgrade.asm.model;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Precedence climbing. A dialect supplies its operators and its operands. */
public abstract class ExpressionParser {
    /** A binary operator as written; a higher level binds tighter. */
    public record Infix(Operator operator, int level) {}

    private int depth;

    /** Takes the binary operator that comes next, if one does. */
    protected abstract @Nullable Infix infix(Cursor cursor);

    /** Reads an operand that starts with no sign and no parenthesis. */
    protected abstract Value primary(Cursor cursor);

    protected Value combine(Value left, Operator operator, Value right) {
        return left.apply(operator, right);
    }

    /** Reads what may follow any operand. */
    protected Value postfix(Cursor cursor, Value value) {
        return value;
    }

    public Value parse(Cursor cursor) {
        return parse(cursor, 0);
    }

    private Value parse(Cursor cursor, int level) {
        Value left = unary(cursor);
        while (!cursor.atEnd() && cursor.peek() != ',') {
            int before = cursor.position();
            Infix infix = infix(cursor);
            if (infix == null || infix.level() < level) {
                cursor.moveTo(before);
                break;
            }
            left = combine(left, infix.operator(), parse(cursor, infix.level() + 1));
        }
        return left;
    }

    protected final Value unary(Cursor cursor) {
        try {
            Limit.EXPRESSION.check(++depth);
            if (cursor.eat('-')) {
                return Value.ZERO.apply(Operator.SUBTRACT, unary(cursor));
            } else if (cursor.eat('+')) {
                return unary(cursor);
            } else if (cursor.eat('~')) {
                return unary(cursor).apply(Operator.XOR, Value.of(-1));
            } else if (cursor.eat('!')) {
                return unary(cursor).apply(Operator.EQUAL, Value.ZERO);
            }
            return postfix(cursor, primary(cursor));
        } finally {
            depth--;
        }
    }

    /** Reads the rest of an expression whose opening bracket has been taken. */
    protected final Value enclosed(Cursor cursor, char closer) {
        Value value = parse(cursor);
        cursor.expect(closer);
        return value;
    }

    /** Takes an operator written as in C, which all dialects share, though not its precedence. */
    protected static @Nullable Operator symbol(Cursor cursor) {
        int start = cursor.position();
        char next = cursor.at(start + 1);
        Operator pair = switch (cursor.peek()) {
            case '<' ->
                next == '<'
                        ? Operator.SHIFT_LEFT
                        : next == '=' ? Operator.LESS_OR_EQUAL : next == '>' ? Operator.NOT_EQUAL : null;
            case '>' -> next == '>' ? Operator.SHIFT_RIGHT : next == '=' ? Operator.GREATER_OR_EQUAL : null;
            case '=' -> next == '=' ? Operator.EQUAL : null;
            case '!' -> next == '=' ? Operator.NOT_EQUAL : null;
            case '&' -> next == '&' ? Operator.BOTH : null;
            case '|' -> next == '|' ? Operator.EITHER : null;
            default -> null;
        };
        Operator single = switch (cursor.peek()) {
            case '+' -> Operator.ADD;
            case '-' -> Operator.SUBTRACT;
            case '*' -> Operator.MULTIPLY;
            case '/' -> Operator.DIVIDE;
            case '%' -> Operator.REMAINDER;
            case '&' -> Operator.AND;
            case '|' -> Operator.OR;
            case '^' -> Operator.XOR;
            case '<' -> Operator.LESS;
            case '>' -> Operator.GREATER;
            default -> null;
        };
        cursor.moveTo(start + (pair != null ? 2 : single != null ? 1 : 0));
        return pair != null ? pair : single;
    }

    /** The low 64 bits of some digits; empty if there are none, or one is not of the radix. */
    protected static OptionalLong digits(String text, int start, int end, int radix) {
        long value = 0;
        for (int i = start; i < end; i++) {
            int digit = text.charAt(i) > 0x7f ? -1 : Character.digit(text.charAt(i), radix);
            if (digit < 0) {
                return OptionalLong.empty();
            }
            value = value * radix + digit;
        }
        return start < end ? OptionalLong.of(value) : OptionalLong.empty();
    }
}

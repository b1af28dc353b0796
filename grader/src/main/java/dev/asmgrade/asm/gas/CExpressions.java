package dev.asmgrade.asm.gas;

import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.ExpressionParser;
import dev.asmgrade.asm.model.Operator;
import dev.asmgrade.asm.model.Value;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The conditions of {@code #if}, after their macros have been expanded. */
final class CExpressions extends ExpressionParser {
    private static final List<List<Operator>> LEVELS = List.of(
            List.of(Operator.EITHER),
            List.of(Operator.BOTH),
            List.of(Operator.OR),
            List.of(Operator.XOR),
            List.of(Operator.AND),
            List.of(Operator.EQUAL, Operator.NOT_EQUAL),
            List.of(Operator.LESS, Operator.LESS_OR_EQUAL, Operator.GREATER, Operator.GREATER_OR_EQUAL),
            List.of(Operator.SHIFT_LEFT, Operator.SHIFT_RIGHT),
            List.of(Operator.ADD, Operator.SUBTRACT));

    @Override
    protected @Nullable Infix infix(Cursor cursor) {
        Operator operator = symbol(cursor);
        if (operator == null) {
            return null;
        }
        int level = 0;
        while (level < LEVELS.size() && !LEVELS.get(level).contains(operator)) {
            level++;
        }
        return new Infix(operator == Operator.SHIFT_RIGHT ? Operator.SIGNED_SHIFT_RIGHT : operator, level);
    }

    @Override
    protected Value primary(Cursor cursor) {
        if (cursor.eat('(')) {
            return enclosed(cursor, ')');
        }
        int start = cursor.position();
        String word = cursor.name();
        if (word.isEmpty()) {
            throw cursor.unexpected("a number or a name");
        }
        OptionalLong value = Cursor.isDigit(word.charAt(0)) ? GasExpressions.integer(word) : OptionalLong.of(0);
        return Value.of(value.orElseThrow(() -> cursor.error(start, "`" + word + "` is not a number", "not valid")));
    }
}

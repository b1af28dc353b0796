package dev.asmgrade.asm.nasm;

import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.ExpressionParser;
import dev.asmgrade.asm.model.Floats;
import dev.asmgrade.asm.model.Label;
import dev.asmgrade.asm.model.Limit;
import dev.asmgrade.asm.model.Operator;
import dev.asmgrade.asm.model.Refusal;
import dev.asmgrade.asm.model.Slips;
import dev.asmgrade.asm.model.Unit;
import dev.asmgrade.asm.model.Value;
import dev.asmgrade.asm.model.Via;
import dev.asmgrade.source.Arch;
import dev.asmgrade.x86.encode.Reg;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Expressions, numbers and the names of labels as NASM reads them. */
final class NasmExpressions extends ExpressionParser {
    /** The address of the current line. */
    Value here = Value.ZERO;
    /** The label that one starting with a dot belongs to. */
    String parent = "";
    /** The names that had no constant value yet where they were used. */
    final Set<String> usedEarly = new LinkedHashSet<>();

    private final Unit unit;
    private final Map<String, Long> expected;
    private int choices;

    /** @param expected the constants that the last reading of the file found */
    NasmExpressions(Unit unit, Map<String, Long> expected) {
        this.unit = unit;
        this.expected = expected;
    }

    /** The full name of a label as written. */
    String qualify(String written) {
        String name = written.startsWith("$") ? written.substring(1) : written;
        return name.startsWith(".") && !name.startsWith("..") ? parent + name : name;
    }

    /** An expression whose value must be known now. */
    long constant(Cursor cursor) {
        int start = cursor.position();
        Value value = parse(cursor);
        if (!value.isConstant()) {
            throw cursor.error(start, "this must be a constant that is known at this line", "not known yet")
                    .help("define what it uses further up, with `equ` or `%define`");
        }
        return value.constant();
    }

    @Override
    public Value parse(Cursor cursor) {
        Value value = super.parse(cursor);
        if (cursor.peek() == '?' && value.isConstant()) {
            try {
                Limit.EXPRESSION.check(++choices);
                cursor.expect('?');
                Value ifTrue = enclosed(cursor, ':');
                Value ifFalse = parse(cursor);
                return value.constant() != 0 ? ifTrue : ifFalse;
            } finally {
                choices--;
            }
        }
        if (!cursor.eatWord("wrt")) {
            return value;
        }
        int start = cursor.position();
        String word = cursor.name().toLowerCase(Locale.ROOT);
        boolean wide = unit.arch() == Arch.X86_64;
        return switch (word) {
            case "..plt" -> value.via(Via.PLT);
            case "..sym" -> value;
            case "..got" -> value.via(Via.GOT);
            case "..gotpc", "..gotpcrel" -> value.via(wide ? Via.GOTPCREL : Via.GOTPC);
            case "..gotoff" -> value.via(Via.GOTOFF);
            case "..tlsie", "..gottpoff" -> throw Refusal.unsupported("thread-local storage (`" + word + "`)");
            default ->
                throw cursor.error(
                        start, "`wrt` needs `..plt`, `..got`, `..gotpc`, `..gotoff` or `..sym`", "none of them");
        };
    }

    @Override
    protected @Nullable Infix infix(Cursor cursor) {
        Operator operator;
        if (cursor.eat("//")) {
            operator = Operator.DIVIDE;
        } else if (cursor.eat("%%")) {
            operator = Operator.REMAINDER;
        } else if (cursor.eat('/')) {
            operator = Operator.UNSIGNED_DIVIDE;
        } else if (cursor.eat('%')) {
            operator = Operator.UNSIGNED_REMAINDER;
        } else if (cursor.eat("<<<")) {
            operator = Operator.SHIFT_LEFT;
        } else if (cursor.eat(">>>")) {
            operator = Operator.SIGNED_SHIFT_RIGHT;
        } else if (cursor.eat("^^")) {
            operator = Operator.JUST_ONE;
        } else {
            operator = symbol(cursor);
            operator = operator == null && cursor.eat('=') ? Operator.EQUAL : operator;
        }
        return operator == null ? null : new Infix(operator, level(operator));
    }

    private static int level(Operator operator) {
        return switch (operator) {
            case EITHER -> 0;
            case JUST_ONE -> 1;
            case BOTH -> 2;
            case OR -> 4;
            case XOR -> 5;
            case AND -> 6;
            case SHIFT_LEFT, SHIFT_RIGHT, SIGNED_SHIFT_RIGHT -> 7;
            case ADD, SUBTRACT -> 8;
            default -> operator.isComparison() ? 3 : 9;
        };
    }

    @Override
    protected Value primary(Cursor cursor) {
        int start = cursor.position();
        char first = cursor.peek();
        if (Cursor.isDigit(first) || (first == '$' && Cursor.isDigit(cursor.at(start + 1)))) {
            return number(cursor);
        } else if (cursor.eat('(')) {
            return enclosed(cursor, ')');
        } else if (Tokens.isQuote(first)) {
            return Value.of(pack(Tokens.string(cursor)));
        }
        String name = Tokens.name(cursor);
        if (name.isEmpty()) {
            if (cursor.eat('$')) {
                return cursor.at(start + 1) == '$' && cursor.eat('$') ? unit.sectionStart() : here;
            }
            throw cursor.unexpected("a number or a name");
        }
        Reg register = Reg.named(name);
        if (register != null && !register.isInstructionPointer()) {
            return Value.of(Slips.requireOn(unit.arch(), register, cursor, start));
        }
        if (name.startsWith("__") && name.replace("?", "").startsWith("__float") && cursor.eat('(')) {
            byte[] bytes = floating(cursor, name.contains("64") ? 8 : name.contains("32") ? 4 : 2);
            if (bytes == null) {
                throw cursor.unexpected("a floating-point number");
            }
            cursor.expect(')');
            return Value.of(pack(bytes));
        }
        if (name.length() > 3 && NasmOperands.isReserved(name.toLowerCase(Locale.ROOT))) {
            throw cursor.error(start, "`" + name + "` is a keyword, and cannot stand here", "not a value")
                    .help("a size goes before the whole operand: `dword [x]`");
        }
        Label label = unit.label(qualify(name));
        return foresee(label, unit.use(label, cursor, start));
    }

    /** The value of a name that a directive implies. */
    Value named(String name) {
        Label label = unit.label(name);
        return foresee(label, unit.resolve(Value.of(label)));
    }

    private Value foresee(Label label, Value value) {
        if (value.isConstant() || label.isPlace()) {
            return value;
        }
        usedEarly.add(label.name());
        Long known = expected.get(label.name());
        return known == null ? value : Value.of(known);
    }

    /** A string as a number: its first character is the lowest byte. */
    private static long pack(byte[] bytes) {
        return ByteBuffer.wrap(Arrays.copyOf(bytes, 8))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong();
    }

    private Value number(Cursor cursor) {
        int start = cursor.position();
        String written = cursor.name();
        String text = written.replace("_", "").toLowerCase(Locale.ROOT);
        int end = text.length();
        int prefix = text.charAt(0) == '$' ? 16 : end > 2 && text.charAt(0) == '0' ? radix(text.charAt(1)) : 0;
        int suffix = radix(text.charAt(end - 1));
        OptionalLong value = prefix > suffix
                ? digits(text, text.charAt(0) == '$' ? 1 : 2, end, prefix)
                : suffix > prefix ? digits(text, 0, end - 1, suffix) : digits(text, 0, end, 10);
        if (value.isPresent()) {
            return Value.of(value.getAsLong());
        }
        if (text.contains(".")) {
            throw cursor.error(start, "a floating-point number cannot stand here", "not an integer")
                    .help("put it in the data with `dq` and load it, or write `__float64__(" + written + ")`");
        }
        throw cursor.error(start, "`" + written + "` is not a number", "not valid")
                .help("hexadecimal is written `0x1f` or `1fh`, and a name cannot start with a digit");
    }

    private static int radix(char letter) {
        return switch (letter) {
            case 'b', 'y' -> 2;
            case 'o', 'q' -> 8;
            case 'd', 't' -> 10;
            case 'h', 'x' -> 16;
            default -> 0;
        };
    }

    /** Takes a floating-point number with its sign; null, and nothing taken, if something else comes next. */
    static byte @Nullable [] floating(Cursor cursor, int size) {
        int start = cursor.position();
        String sign = cursor.eat('-') ? "-" : cursor.eat('+') ? "+" : "";
        String text = cursor.name("?").toLowerCase(Locale.ROOT);
        boolean hex = text.startsWith("0x");
        if (text.endsWith(hex ? "p" : "e") && "+-".indexOf(cursor.at(cursor.behind())) >= 0) {
            text += cursor.eat('-') ? "-" : cursor.eat('+') ? "+" : "";
            text += cursor.name();
        }
        boolean special = text.startsWith("__");
        text = text.replace("_", "").replace("?", "");
        boolean real = special
                ? List.of("infinity", "nan", "qnan").contains(text)
                : !text.isEmpty()
                        && Cursor.isDigit(text.charAt(0))
                        && (text.contains(".") || text.contains(hex ? "p" : "e"));
        byte[] bytes = real && size > 1 && size <= 16 ? Floats.encode(sign + text.replace("qnan", "nan"), size) : null;
        if (bytes == null) {
            cursor.moveTo(start);
        }
        return bytes;
    }
}

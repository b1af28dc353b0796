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
import java.math.BigInteger;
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

    /** How many names have been given the value that a later line defines. */
    private int foreseen;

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
            throw notKnown(cursor, start);
        }
        return value.constant();
    }

    /** A constant that the preprocessor needs, and so cannot come from a later line. */
    long critical(Cursor cursor) {
        int start = cursor.position();
        int before = foreseen;
        long value = constant(cursor);
        if (foreseen > before) {
            throw notKnown(cursor, start);
        }
        return value;
    }

    private static Refusal notKnown(Cursor cursor, int start) {
        return cursor.error(start, "this must be a constant that is known at this line", "not known yet")
                .help("define what it uses further up, with `equ` or `%define`");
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
            if (cursor.eat('%') && cursor.name().length() != 1 && cursor.peek() == '(' && !cursor.eat("(%")) {
                throw Refusal.unsupported("the preprocessor function `" + cursor.text(start, cursor.behind()) + "( )`");
            }
            cursor.moveTo(start);
            throw cursor.unexpected("a number or a name");
        }
        Reg register = Reg.named(name);
        if (register != null && !register.isInstructionPointer()) {
            return Value.of(Slips.requireOn(unit.arch(), register, cursor, start));
        }
        if (name.startsWith("__") && name.replace("?", "").startsWith("__float") && cursor.eat('(')) {
            return Value.of(floatBits(name.replace("?", "").replace("_", "").substring(5), cursor));
        } else if (name.startsWith("__") && name.contains("ilog2")) {
            throw Refusal.unsupported("`" + name + "`");
        }
        if (NasmOperands.isReserved(name.toLowerCase(Locale.ROOT))) {
            throw cursor.error(start, "`" + name + "` is a keyword, and cannot stand here", "not a value")
                    .help(
                            NasmOperands.sizeOf(name.toLowerCase(Locale.ROOT)) > 0
                                    ? "a size goes before the whole operand: `dword [x]`"
                                    : "for a label of this name, write `$" + name + "`");
        }
        Label label = unit.label(qualify(name));
        return foresee(label, unit.use(label, cursor, start));
    }

    /** The rest of {@code __float32__( )} and its kin; {@code 80e} and {@code 128h} are the upper parts. */
    private static long floatBits(String format, Cursor cursor) {
        int size = switch (format) {
            case "16" -> 2;
            case "32" -> 4;
            case "64" -> 8;
            case "80m", "80e" -> 10;
            case "128l", "128h" -> 16;
            default -> throw Refusal.unsupported("`__float" + format + "__`");
        };
        byte[] bytes = floating(cursor, size);
        if (bytes == null) {
            throw cursor.unexpected("a floating-point number");
        }
        cursor.expect(')');
        return pack(format.endsWith("e") || format.endsWith("h") ? Arrays.copyOfRange(bytes, 8, size) : bytes);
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
        foreseen += known != null && !label.isDefined() ? 1 : 0;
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
                ? List.of("infinity", "nan", "qnan", "snan").contains(text)
                : !text.isEmpty()
                        && Cursor.isDigit(text.charAt(0))
                        && (text.contains(".") || text.contains(hex ? "p" : "e"));
        byte[] bytes = real && size > 1 && size <= 16 ? Floats.encode(sign + text.replace("qnan", "nan"), size) : null;
        if (size == 10 && !hex) {
            bytes = bytes != null ? bytes : packedDecimal(text, sign.equals("-"));
        }
        if (bytes == null) {
            cursor.moveTo(start);
        }
        return bytes;
    }

    /** {@code 123p} or {@code 0p123}, for {@code fbld}; null for other text. */
    private static byte @Nullable [] packedDecimal(String text, boolean negative) {
        int start = text.startsWith("0p") && text.length() > 2 ? 2 : 0;
        int end = text.length() - (start == 0 ? 1 : 0);
        if (!(start > 0 || text.endsWith("p"))
                || end > 100
                || digits(text, start, end, 10).isEmpty()) {
            return null;
        }
        byte[] bytes = Floats.bytes(new BigInteger(text.substring(start, end), 16), 10);
        bytes[9] = (byte) (negative ? 0x80 : 0);
        return bytes;
    }
}

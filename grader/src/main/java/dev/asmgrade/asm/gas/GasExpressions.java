package dev.asmgrade.asm.gas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.asmgrade.asm.model.Bytes;
import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.ExpressionParser;
import dev.asmgrade.asm.model.Label;
import dev.asmgrade.asm.model.Operator;
import dev.asmgrade.asm.model.Refusal;
import dev.asmgrade.asm.model.Slips;
import dev.asmgrade.asm.model.Unit;
import dev.asmgrade.asm.model.Value;
import dev.asmgrade.asm.model.Via;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.x86.encode.Reg;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Expressions, names, registers and strings as GAS reads them. */
class GasExpressions extends ExpressionParser {
    private static final List<String> THREAD_LOCAL = List.of(
            "tpoff",
            "ntpoff",
            "dtpoff",
            "gottpoff",
            "gotntpoff",
            "indntpoff",
            "tlsgd",
            "tlsld",
            "tlsldm",
            "tlsdesc",
            "tlscall");

    final Unit unit;
    final Syntax syntax;

    GasExpressions(Unit unit, Syntax syntax) {
        this.unit = unit;
        this.syntax = syntax;
    }

    /** An expression whose value must be known now. */
    long constant(Cursor cursor) {
        int start = cursor.position();
        Value value = parse(cursor);
        if (!value.isConstant()) {
            throw cursor.error(start, "this must be a constant that is known at this line", "not known yet")
                    .help("define what it uses further up, with `.equ`");
        }
        return value.constant();
    }

    /** The name of a symbol: plain, quoted or demangled. Empty if none comes next. */
    static String symbolName(Cursor cursor) {
        int start = cursor.position();
        if (cursor.peek() == '"') {
            return new String(string(cursor), UTF_8);
        }
        String name = Cursor.isDigit(cursor.peek()) ? "" : cursor.name();
        int plainEnd = start + name.length();
        char next = cursor.at(plainEnd);
        boolean simple = name.isEmpty()
                ? next != '('
                : next == 0
                        || (next == '(' && cursor.at(plainEnd + 1) == '%')
                        || (next == ':' && cursor.at(plainEnd + 1) != ':')
                        || (next == '@');
        if (simple) {
            return name;
        }
        cursor.moveTo(start);
        int end = Math.max(plainEnd, DemangledNames.end(cursor));
        cursor.moveTo(end);
        return end == plainEnd ? name : cursor.text(start, end);
    }

    static String requireName(Cursor cursor) {
        String name = symbolName(cursor);
        if (name.isEmpty()) {
            throw cursor.unexpected("a name");
        }
        return name;
    }

    @Override
    protected @Nullable Infix infix(Cursor cursor) {
        Operator operator = symbol(cursor);
        if (operator == null && cursor.eat('!')) {
            operator = Operator.OR_NOT;
        }
        if (operator == null && syntax.intel) {
            operator = switch (cursor.name().toLowerCase(Locale.ROOT)) {
                case "and" -> Operator.AND;
                case "or" -> Operator.OR;
                case "xor" -> Operator.XOR;
                case "mod" -> Operator.REMAINDER;
                case "shl" -> Operator.SHIFT_LEFT;
                case "shr" -> Operator.SHIFT_RIGHT;
                case "eq" -> Operator.EQUAL;
                case "ne" -> Operator.NOT_EQUAL;
                case "lt" -> Operator.LESS;
                case "le" -> Operator.LESS_OR_EQUAL;
                case "gt" -> Operator.GREATER;
                case "ge" -> Operator.GREATER_OR_EQUAL;
                default -> null;
            };
        }
        return operator == null ? null : new Infix(operator, level(operator));
    }

    /** Not C's order: shifts bind like products, and the bitwise operators tighter than sums. */
    private static int level(Operator operator) {
        return switch (operator) {
            case EITHER -> 0;
            case BOTH -> 1;
            case ADD, SUBTRACT -> 3;
            case AND, OR, OR_NOT, XOR -> 4;
            default -> operator.isComparison() ? 2 : 5;
        };
    }

    @Override
    protected Value combine(Value left, Operator operator, Value right) {
        if (right.isConstant()
                && right.constant() == 0
                && (operator == Operator.DIVIDE || operator == Operator.REMAINDER)) {
            unit.report(Finding.warning(Kind.SYNTAX, "this expression divides by zero; the assembler divides by 1"));
            return left.apply(operator, Value.of(1));
        }
        if (left.register() != null
                && right.register() != null
                && (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL)) {
            return Value.of((left.register() == right.register()) == (operator == Operator.EQUAL) ? -1 : 0);
        }
        Value result = left.apply(operator, right);
        return operator.isComparison() ? result.times(-1) : result;
    }

    @Override
    protected Value primary(Cursor cursor) {
        int start = cursor.position();
        char first = cursor.peek();
        if (Cursor.isDigit(first)) {
            return number(cursor);
        } else if (first == '\'') {
            cursor.moveTo(start + 1);
            return Value.of(character(cursor, start + 1));
        } else if (first == '%') {
            return Value.of(requireNonNull(register(cursor)));
        } else if (first == '[' || (first == '(' && !cursor.line().text().startsWith("(anonymous", start))) {
            cursor.moveTo(start + 1);
            return enclosed(cursor, first == '(' ? ')' : ']');
        } else if (syntax.intel && cursor.eatWord("not")) {
            return unary(cursor).apply(Operator.XOR, Value.of(-1));
        }
        Reg register = register(cursor);
        if (register != null) {
            return Value.of(register);
        }
        String name = symbolName(cursor);
        if (name.isEmpty()
                && (first == 0 || first == ',')
                && start > 0
                && "+-*/&|".indexOf(cursor.at(cursor.behind() - 1)) >= 0) {
            unit.report(Finding.warning(Kind.SYNTAX, "this expression ends in an operator; the assembler adds a 0"));
            return Value.ZERO;
        } else if (name.isEmpty()) {
            throw cursor.unexpected("a number or a name");
        }
        if (name.equals(".") || (syntax.intel && name.equals("$"))) {
            return unit.here();
        }
        return unit.use(unit.label(name), cursor, start);
    }

    @Override
    protected Value postfix(Cursor cursor, Value value) {
        int start = cursor.position();
        if (!cursor.eat('@')) {
            return value;
        }
        String word = cursor.name().toLowerCase(Locale.ROOT);
        if (THREAD_LOCAL.contains(word) && !unit.part().section().traits().loaded()) {
            return value;
        } else if (THREAD_LOCAL.contains(word)) {
            throw Refusal.unsupported("thread-local storage (`@" + word + "`)");
        }
        return switch (word) {
            case "plt" -> value.via(Via.PLT);
            case "gotpcrel" -> value.via(Via.GOTPCREL);
            case "got", "gotplt" -> value.via(Via.GOT);
            case "gotoff", "pltoff" -> value.via(Via.GOTOFF);
            case "size" -> throw Refusal.unsupported("`@size`");
            default ->
                throw cursor.error(start, "`@" + word + "` is not a way to refer to a symbol", "unknown")
                        .suggest(word, List.of("PLT", "GOTPCREL", "GOT", "GOTOFF"), "@");
        };
    }

    /** Takes a register, if one comes next. After {@code %}, one must. */
    @Nullable
    Reg register(Cursor cursor) {
        int start = cursor.position();
        boolean prefixed = cursor.eat('%');
        if (!prefixed && !syntax.bareRegisters) {
            return null;
        }
        String name = cursor.name();
        Reg register = Reg.named(name);
        if (name.equalsIgnoreCase("st")) {
            register = Reg.of("st0");
            if (cursor.eat('(')) {
                name = "st" + cursor.name();
                register = Reg.named(name);
                cursor.expect(')');
            }
        } else if (register != null && register.type() == Reg.Type.ST) {
            register = null;
        }
        if (register != null) {
            // Where names and registers look alike, i386 code is free to name a label `r8`.
            Label label = prefixed || register.existsOn(unit.arch()) ? null : unit.find(name);
            if (label == null || !label.isDefined()) {
                return Slips.requireOn(unit.arch(), register, cursor, start);
            }
        } else if (prefixed) {
            Refusal refusal = cursor.error(start, "`%" + name + "` is not a register", "unknown");
            throw !name.isEmpty() && Cursor.isDigit(name.charAt(0))
                    ? refusal.help("a constant is written `$" + name + "`")
                    : refusal.suggest(name, Reg.names(), "%");
        }
        cursor.moveTo(start);
        return null;
    }

    private Value number(Cursor cursor) {
        int start = cursor.position();
        String text = cursor.name();
        int end = text.length();
        char last = text.charAt(end - 1);

        if ((last == 'b' || last == 'f') && digits(text, 0, end - 1, 10).isPresent()) {
            Label label = syntax.numeric(digits(text, 0, end - 1, 10).orElseThrow(), last == 'f');
            if (label == null) {
                throw cursor.error(
                                start,
                                "no label `" + text.substring(0, end - 1) + ":` comes before this line",
                                "looks back")
                        .help("`" + text.substring(0, end - 1) + "f` looks forward");
            }
            return Value.of(label);
        }
        OptionalLong value = integer(text);
        if (value.isPresent()) {
            return Value.of(value.getAsLong());
        }
        Refusal refusal = cursor.error(start, "`" + text + "` is not a number", "not valid");
        if ((last | 0x20) == 'h' && digits(text, 0, end - 1, 16).isPresent()) {
            throw refusal.help("write `0x" + text.substring(0, end - 1) + "`");
        } else if (text.contains(".")) {
            throw refusal.help("only `.float` and `.double` take fractions; put the number there and load it");
        }
        throw text.charAt(0) == '0' && digits(text, 0, end, 10).isPresent()
                ? refusal.help("a leading 0 means octal")
                : refusal;
    }

    /** A number as C writes it. */
    static OptionalLong integer(String text) {
        int end = text.length();
        // C's suffixes are allowed, for constants that come from a header.
        while (end > 1 && "uUlL".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        char second = end > 1 && text.charAt(0) == '0' ? Character.toLowerCase(text.charAt(1)) : 0;
        if (second == 'x' || second == 'b') {
            return digits(text, 2, end, second == 'x' ? 16 : 2);
        }
        return digits(text, 0, end, text.charAt(0) == '0' ? 8 : 10);
    }

    /** The character constant whose text starts at an index; its closing quote is optional. */
    private static int character(Cursor cursor, int at) {
        boolean escaped = cursor.at(at) == '\\';
        int end = at + (escaped ? 2 : 1);
        char c = end > cursor.end() ? ' ' : cursor.at(end - 1);
        cursor.moveTo(Math.min(cursor.end(), cursor.at(end) == '\'' ? end + 1 : end));
        return escaped ? escape(c) : c;
    }

    private static int escape(char c) {
        int index = "bfnrtv".indexOf(c);
        return index < 0 ? c : "\b\f\n\r\t\013".charAt(index);
    }

    /** A string in double quotes, with its escapes worked out. */
    static byte[] string(Cursor cursor) {
        int start = cursor.position();
        if (!cursor.eat('"')) {
            throw cursor.unexpected("a string in double quotes");
        }
        String text = cursor.line().text();
        Bytes bytes = new Bytes();
        int at = start + 1;
        while (cursor.at(at) != '"') {
            if (at >= cursor.end()) {
                throw cursor.error(start, cursor.end(), "this string has no closing quote", "starts here")
                        .help("end it with `\"` on the same line");
            }
            int c = text.codePointAt(at);
            at += Character.charCount(c);
            if (c != '\\') {
                bytes.addCharacter(c);
                continue;
            }
            char kind = cursor.at(at);
            boolean hex = kind == 'x' || kind == 'X';
            int from = hex ? ++at : at;
            int value = 0;
            while ((hex || at < from + 3) && Character.digit(cursor.at(at), hex ? 16 : 10) >= 0) {
                value = value * (hex ? 16 : 8) + Character.digit(cursor.at(at++), 16);
            }
            if (hex || at > from) {
                bytes.add(value, 1);
            } else {
                bytes.addCharacter(escape(cursor.at(at++)));
            }
        }
        cursor.moveTo(at + 1);
        return bytes.toArray();
    }
}

package dev.asmgrade.runtime.libc;

import dev.asmgrade.cpu.Float80;
import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.kernel.Errno;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One run through a {@code printf} format. */
public final class Printf {
    private static final int STEPS_PER_CONVERSION = 2;
    private static final int MAX_POSITION = 4096;

    /** One conversion specification. A position counts from 1, and is 0 for the next argument. */
    private static final class Spec {
        boolean left;
        boolean zero;
        boolean alternate;
        String positiveSign = "";
        long width;
        long precision = -1;
        int position;
        int widthPosition = -1;
        int precisionPosition = -1;
        /** Of an integer, in bytes. */
        int size = 4;

        boolean isLong;
        boolean isExtended;
        char conversion;

        boolean isFloating() {
            return "fFeEgGaA".indexOf(conversion) >= 0;
        }

        boolean isInteger() {
            return "diuoxXbB".indexOf(conversion) >= 0;
        }

        boolean takesArgument() {
            return isFloating() || isInteger() || "cspn".indexOf(conversion) >= 0;
        }
    }

    /** An argument: bits, or else a {@code long double}. */
    private record Value(long bits, @Nullable Float80 extended) {}

    private final Call call;
    private final VarArgs arguments;
    private final StringBuilder out = new StringBuilder();
    private List<Value> positional = List.of();
    private int nextPosition;
    private String format = "";
    private int at;
    private boolean failed;

    public Printf(Call call, VarArgs arguments) {
        this.call = call;
        this.arguments = arguments;
    }

    /** Whether the format was cut short; {@code errno} then says why. */
    boolean failed() {
        return failed;
    }

    public String format(String text) {
        format = text;
        if (format.indexOf('$') >= 0) {
            fetchPositional();
        }
        at = 0;
        while (at < format.length() && !failed) {
            int percent = format.indexOf('%', at);
            out.append(format, at, percent < 0 ? format.length() : percent);
            if (percent < 0) {
                break;
            }
            at = percent + 1;
            call.machine().charge(STEPS_PER_CONVERSION);
            convert(spec(), percent);
        }
        return out.toString();
    }

    /** With {@code %2$d} the arguments are used out of order, so their types must be learnt first. */
    private void fetchPositional() {
        TreeMap<Integer, Spec> users = new TreeMap<>();
        for (at = format.indexOf('%') + 1; at > 0; at = format.indexOf('%', at) + 1) {
            Spec spec = spec();
            users.put(spec.widthPosition, new Spec());
            users.put(spec.precisionPosition, new Spec());
            users.put(spec.position, spec);
        }
        List<Value> values = new ArrayList<>();
        for (int position = 1; !users.isEmpty() && position <= users.lastKey(); position++) {
            call.machine().charge(1);
            values.add(fetch(users.getOrDefault(position, new Spec())));
        }
        positional = values;
    }

    private Value fetch(Spec spec) {
        if (spec.isFloating()) {
            return spec.isExtended ? new Value(0, arguments.extended()) : new Value(arguments.doubleBits(), null);
        }
        boolean isPointer = "spn".indexOf(spec.conversion) >= 0;
        // Of a character or a short integer only the bytes that are printed count as used.
        int size = isPointer ? call.word() : spec.conversion == 'c' ? 1 : spec.size;
        return new Value(arguments.integer(size), null);
    }

    private Value argument(int position, Spec spec) {
        int index = position > 0 ? position - 1 : nextPosition++;
        return index < positional.size() ? positional.get(index) : fetch(spec);
    }

    private char peek() {
        return at < format.length() ? format.charAt(at) : 0;
    }

    private boolean accept(char wanted) {
        boolean found = peek() == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private long number() {
        long value = 0;
        while (Ctype.isDigit(peek())) {
            value = Math.min(10 * value + format.charAt(at++) - '0', 1L << 32);
        }
        return value;
    }

    private int position() {
        int start = at;
        long position = number();
        if (position > 0 && position <= MAX_POSITION && accept('$')) {
            return (int) position;
        }
        at = start;
        return 0;
    }

    private Spec spec() {
        Spec spec = new Spec();
        spec.position = position();
        for (; "-+ #0'I".indexOf(peek()) >= 0; at++) {
            spec.left |= peek() == '-';
            spec.zero |= peek() == '0';
            spec.alternate |= peek() == '#';
            if (peek() == '+' || (peek() == ' ' && spec.positiveSign.isEmpty())) {
                spec.positiveSign = String.valueOf(peek());
            }
        }
        if (accept('*')) {
            spec.widthPosition = position();
        } else {
            spec.width = number();
        }
        if (accept('.')) {
            if (accept('*')) {
                spec.precisionPosition = position();
            } else {
                spec.precision = number();
            }
        }
        if (accept('h')) {
            spec.size = accept('h') ? 1 : 2;
        } else if (accept('l')) {
            spec.isLong = true;
            spec.isExtended = accept('l');
            spec.size = spec.isExtended ? 8 : call.word();
        } else if (accept('L') || accept('q')) {
            spec.isExtended = true;
            spec.size = 8;
        } else if (accept('j')) {
            spec.size = 8;
        } else if (accept('z') || accept('Z') || accept('t')) {
            spec.size = call.word();
        }
        spec.conversion = peek();
        at = Math.min(at + 1, format.length());
        return spec;
    }

    private void convert(Spec spec, int start) {
        if (spec.widthPosition >= 0) {
            long width = (int) argument(spec.widthPosition, new Spec()).bits();
            spec.left |= width < 0;
            spec.width = Math.abs(width);
        }
        if (spec.precisionPosition >= 0) {
            spec.precision = Math.max(
                    -1, (int) argument(spec.precisionPosition, new Spec()).bits());
        }
        if (spec.conversion == 0 || Math.max(spec.width, spec.precision) > Integer.MAX_VALUE) {
            failed = true;
            call.state().setErrno(spec.conversion == 0 ? Errno.EINVAL : Errno.EOVERFLOW);
        } else if (spec.takesArgument()) {
            convert(spec, argument(spec.position, spec));
        } else if (spec.conversion == 'm') {
            pad(spec, "", Errno.message(call.state().errno()), false);
        } else if (spec.conversion == 'C' || spec.conversion == 'S') {
            throw call.unsupported("printing wide characters");
        } else {
            out.append(format, spec.conversion == '%' ? at - 1 : start, at);
        }
    }

    private void convert(Spec spec, Value value) {
        long bits = value.bits();
        switch (spec.conversion) {
            case 'c' -> pad(spec, "", String.valueOf((char) (bits & 0xff)), false);
            case 's' -> pad(spec, "", string(spec, bits), false);
            case 'n' -> call.memory().write(bits, spec.size, out.length());
            case 'p' -> {
                if (bits == 0) {
                    pad(spec, "", "(nil)", false);
                } else {
                    digits(spec, spec.positiveSign + "0x", Long.toHexString(bits));
                }
            }
            default -> {
                if (spec.isInteger()) {
                    integer(spec, bits);
                } else {
                    floating(spec, value);
                }
            }
        }
    }

    private String string(Spec spec, long address) {
        if (spec.isLong) {
            throw call.unsupported("printing wide characters");
        }
        if (address == 0) {
            return spec.precision < 0 || spec.precision >= 6 ? "(null)" : "";
        }
        return call.text(address, call.length(address, spec.precision));
    }

    private void integer(Spec spec, long bits) {
        boolean isSigned = spec.conversion == 'd' || spec.conversion == 'i';
        int unused = 64 - 8 * spec.size;
        long value = isSigned ? bits << unused >> unused : bits << unused >>> unused;
        boolean isNegative = isSigned && value < 0;
        String digits = switch (spec.conversion) {
            case 'x' -> Long.toHexString(value);
            case 'X' -> Long.toHexString(value).toUpperCase(Locale.ROOT);
            case 'o' -> Long.toOctalString(value);
            case 'b', 'B' -> Long.toBinaryString(value);
            default -> Long.toUnsignedString(isNegative ? -value : value);
        };
        if (value == 0 && spec.precision == 0) {
            digits = "";
        }
        String prefix = isNegative ? "-" : isSigned ? spec.positiveSign : "";
        if (spec.alternate && spec.conversion == 'o' && !digits.startsWith("0") && spec.precision <= digits.length()) {
            digits = "0" + digits;
        } else if (spec.alternate && value != 0 && "xXbB".indexOf(spec.conversion) >= 0) {
            prefix = "0" + spec.conversion;
        }
        digits(spec, prefix, digits);
    }

    private void digits(Spec spec, String prefix, String digits) {
        int zeros = (int) Math.max(0, spec.precision - digits.length());
        call.chargeText(zeros);
        pad(spec, prefix, zeros == 0 ? digits : "0".repeat(zeros) + digits, spec.zero && spec.precision < 0);
    }

    private void floating(Spec spec, Value value) {
        Float80 extended = value.extended();
        Real real = extended != null ? Real.of(extended) : Real.of(Double.longBitsToDouble(value.bits()));
        if (extended == null && spec.conversion == 'f') {
            warnOfFloat(value.bits());
        }
        call.chargeText(Math.max(0, spec.precision));
        call.machine().charge(real.cost());
        String text = real.format(spec.conversion, (int) spec.precision, spec.alternate);
        int prefix = text.startsWith("0x") || text.startsWith("0X") ? 2 : 0;
        String sign = real.negative() ? "-" : spec.positiveSign;
        pad(spec, sign + text.substring(0, prefix), text.substring(prefix), spec.zero && real.isFinite());
    }

    /** A float of an everyday size with zeros above it reads as a double near 1e-315, which no one prints with %f. */
    private void warnOfFloat(long bits) {
        int exponent = (int) (bits >>> 23) & 0xff;
        if (bits >>> 32 == 0 && exponent > 100 && exponent < 160) {
            String meant = Real.of(Float.intBitsToFloat((int) bits)).format('g', 6, false);
            String message = "`%f` is given the bits of the float " + (bits >>> 31 == 0 ? "" : "-") + meant
                    + ", and reads them as a double";
            call.state()
                    .reportOnce(Finding.warning(Kind.MISMATCH, message)
                            .note("a variadic function takes every floating-point argument as a double")
                            .help("convert it with `cvtss2sd` before the call"));
        }
    }

    private void pad(Spec spec, String prefix, String body, boolean withZeros) {
        int padding = (int) Math.max(0, spec.width - prefix.length() - body.length());
        call.chargeText(padding);
        call.limitText((long) out.length() + padding + body.length());
        if (spec.left || padding == 0) {
            out.append(prefix).append(body).append(" ".repeat(padding));
        } else if (withZeros) {
            out.append(prefix).append("0".repeat(padding)).append(body);
        } else {
            out.append(" ".repeat(padding)).append(prefix).append(body);
        }
    }
}

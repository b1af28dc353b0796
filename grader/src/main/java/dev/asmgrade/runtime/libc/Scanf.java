package dev.asmgrade.runtime.libc;

import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.kernel.Errno;
import java.util.BitSet;

/** One run through a {@code scanf} format. As a source it is the input, cut off at the width of the present field. */
final class Scanf implements ByteSource {
    private static final int EOF = -1;

    private final Call call;
    private final ByteSource in;
    private final VarArgs arguments;
    private final boolean binaryPrefix;
    private String format = "";
    private int at;
    private long room = Long.MAX_VALUE;
    private long consumed;
    private int assigned;
    private boolean ranOut;

    Scanf(Call call, ByteSource in, VarArgs arguments, boolean binaryPrefix) {
        this.call = call;
        this.in = in;
        this.arguments = arguments;
        this.binaryPrefix = binaryPrefix;
    }

    @Override
    public int peek() {
        return room == 0 ? END : in.peek();
    }

    @Override
    public void advance() {
        in.advance();
        room--;
        consumed++;
    }

    /** How many fields were assigned, or EOF if the input ended before the first. */
    int scan(String text) {
        format = text;
        boolean matching = true;
        while (matching && at < format.length()) {
            char next = format.charAt(at++);
            room = Long.MAX_VALUE;
            if (Ctype.isSpace(next)) {
                skipSpace();
            } else {
                matching = next == '%' ? conversion() : literal(next);
            }
        }
        return ranOut && assigned == 0 ? EOF : assigned;
    }

    private boolean hasInput() {
        ranOut = peek() == END;
        return !ranOut;
    }

    private boolean literal(char wanted) {
        boolean matches = hasInput() && peek() == wanted;
        if (matches) {
            advance();
        }
        return matches;
    }

    private boolean accept(char wanted) {
        boolean found = at < format.length() && format.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private boolean conversion() {
        call.machine().charge(2);
        boolean stores = !accept('*');
        long width = 0;
        while (at < format.length() && Ctype.isDigit(format.charAt(at))) {
            width = Math.min(10 * width + format.charAt(at++) - '0', Integer.MAX_VALUE);
        }
        if (accept('$') || accept('m')) {
            throw call.unsupported("`" + format.charAt(at - 1) + "` in a format of `scanf`");
        }
        int longs = accept('l') ? (accept('l') ? 2 : 1) : accept('L') || accept('q') || accept('j') ? 2 : 0;
        int size = longs == 2 ? 8 : longs == 1 || accept('z') || accept('t') ? call.word() : 4;
        if (accept('h')) {
            size = accept('h') ? 1 : 2;
        }
        char conversion = at < format.length() ? format.charAt(at++) : 0;
        if (conversion == 'n') {
            if (stores) {
                call.memory().write(arguments.pointer(), size, consumed);
            }
            return true;
        }
        if (conversion != 'c' && conversion != '[') {
            skipSpace();
        }
        if (conversion == '%' || !hasInput()) {
            return conversion == '%' && literal('%');
        }
        if (longs > 0 && "cs[".indexOf(conversion) >= 0) {
            throw call.unsupported("scanning wide characters");
        }
        room = width > 0 ? width : conversion == 'c' ? 1 : Long.MAX_VALUE;
        boolean matched = switch (conversion) {
            case 'd', 'u' -> integer(10, size, conversion == 'd', stores);
            case 'i' -> integer(0, size, true, stores);
            case 'x', 'X' -> integer(16, size, false, stores);
            case 'o' -> integer(8, size, false, stores);
            case 'p' -> integer(16, call.word(), false, stores);
            case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A' -> real(longs, stores);
            case 'c', 's', '[' -> characters(conversion, stores);
            default -> false;
        };
        assigned += matched && stores ? 1 : 0;
        return matched;
    }

    private boolean integer(int radix, int size, boolean signed, boolean stores) {
        IntegerText number = new IntegerText(this, radix, binaryPrefix && radix == 0);
        if (number.length() == 0) {
            return false;
        }
        // glibc converts to a long, and then cuts that to the type.
        int converted = Math.max(size, call.word());
        if (!number.fits(converted, signed)) {
            call.state().setErrno(Errno.ERANGE);
        }
        if (stores) {
            call.memory().write(arguments.pointer(), size, number.value(converted, signed));
        }
        return true;
    }

    private boolean real(int longs, boolean stores) {
        RealText number = new RealText(this, false);
        call.machine().charge(number.cost());
        if (number.isScannable() && stores && longs == 2) {
            call.writeExtended(arguments.pointer(), number.extended());
        } else if (number.isScannable() && stores) {
            call.memory().write(arguments.pointer(), 4 << longs, number.bits(4 << longs));
        }
        return number.isScannable();
    }

    private boolean characters(char conversion, boolean stores) {
        BitSet set = conversion == '[' ? set() : null;
        StringBuilder text = new StringBuilder();
        while (peek() != END && (set != null ? set.get(peek()) : conversion == 'c' || !Ctype.isSpace(peek()))) {
            text.append((char) next());
        }
        if (text.length() > 0 && stores) {
            call.writeText(arguments.pointer(), conversion == 'c' ? text.toString() : text + "\0");
        }
        return text.length() > 0;
    }

    /** The bytes that a {@code %[} accepts; none if it is not closed. */
    private BitSet set() {
        BitSet set = new BitSet(256);
        boolean negated = accept('^');
        int first = at;
        int end = format.indexOf(']', first + 1);
        if (end < 0) {
            return set;
        }
        for (int i = first; i < end; i++) {
            char member = format.charAt(i);
            if (member == '-' && i > first && i + 1 < end && format.charAt(i - 1) <= format.charAt(i + 1)) {
                set.set(format.charAt(i - 1), format.charAt(i + 1));
            } else {
                set.set(member);
            }
        }
        at = end + 1;
        if (negated) {
            set.flip(0, 256);
        }
        return set;
    }
}

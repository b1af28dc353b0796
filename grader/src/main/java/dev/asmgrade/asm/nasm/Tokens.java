package dev.asmgrade.asm.nasm;

import dev.asmgrade.asm.model.Bytes;
import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Line;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** How NASM cuts text into names and strings. */
final class Tokens {
    /** What a name may hold besides letters, digits, {@code _}, {@code .} and {@code $}. */
    private static final String NAME_PARTS = "#@~?";

    private Tokens() {}

    static boolean isQuote(char c) {
        return c == '"' || c == '\'' || c == '`';
    }

    static boolean isNamePart(char c) {
        return Cursor.isNamePart(c) || NAME_PARTS.indexOf(c) >= 0;
    }

    static boolean isNameStart(char c) {
        return isNamePart(c) && !Cursor.isDigit(c) && c != '#' && c != '~' && c != '$';
    }

    /** Takes a name, with the {@code $} that marks it as no keyword; empty if none comes next. */
    static String name(Cursor cursor) {
        boolean marked = cursor.peek() == '$';
        return isNameStart(cursor.at(cursor.position() + (marked ? 1 : 0))) ? cursor.name(NAME_PARTS) : "";
    }

    static String requireName(Cursor cursor) {
        String name = name(cursor);
        if (name.isEmpty()) {
            throw cursor.unexpected("a name");
        }
        return name;
    }

    /** The index after the name, number, string or other character that starts at an index. */
    static int end(String text, int at) {
        char first = text.charAt(at);
        int end = at + 1;
        if (isQuote(first)) {
            while (end < text.length() && text.charAt(end) != first) {
                end += first == '`' && text.charAt(end) == '\\' ? 2 : 1;
            }
            return Math.min(end + 1, text.length());
        }
        while (isNamePart(first) && first != '~' && end < text.length() && isNamePart(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** The tokens of a text, less its spaces. */
    static List<String> all(String text) {
        List<String> tokens = new ArrayList<>();
        for (int at = 0, end; at < text.length(); at = end) {
            end = end(text, at);
            if (!Cursor.isSpace(text.charAt(at))) {
                tokens.add(text.substring(at, end));
            }
        }
        return tokens;
    }

    /** Joins continued lines, and drops comments and blank lines. */
    static List<Line> code(List<Line> lines) {
        List<Line> code = new ArrayList<>();
        for (Line line : Line.joinContinued(lines)) {
            String text = line.text();
            int at = 0;
            while (at < text.length() && text.charAt(at) != ';' && text.charAt(at) != 0x1a) {
                at = isQuote(text.charAt(at)) ? end(text, at) : at + 1;
            }
            Line kept = at == text.length() ? line : line.cleaned(text.substring(0, at));
            if (!kept.text().isBlank()) {
                code.add(kept);
            }
        }
        return code;
    }

    /** Cuts at the commas outside strings and braces, into at most so many parts. Braces around a part are dropped. */
    static List<String> arguments(String text, int most) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        int depth = 0;
        for (int at = 0; at < text.length() && parts.size() < most - 1; at = end(text, at)) {
            char c = text.charAt(at);
            depth += c == '{' ? 1 : c == '}' ? -1 : 0;
            if (c == ',' && depth <= 0) {
                parts.add(unbraced(text.substring(start, at).trim()));
                start = at + 1;
            }
        }
        if (!text.isBlank()) {
            parts.add(unbraced(text.substring(start).trim()));
        }
        return parts;
    }

    private static String unbraced(String text) {
        return text.startsWith("{") && text.indexOf('}') == text.length() - 1
                ? text.substring(1, text.length() - 1)
                : text;
    }

    /** Takes a string in any of the three kinds of quotes; only backquotes have escapes. */
    static byte[] string(Cursor cursor) {
        int start = cursor.position();
        char quote = cursor.peek();
        if (!isQuote(quote)) {
            throw cursor.unexpected("a string in quotes");
        }
        Bytes bytes = new Bytes();
        int at = start + 1;
        while (cursor.at(at) != quote) {
            if (at >= cursor.end()) {
                throw cursor.error(start, cursor.end(), "this string has no closing quote", "starts here")
                        .help("end it with the same quote on the same line");
            }
            int c = cursor.line().text().codePointAt(at);
            if (c == '\\' && quote == '`') {
                at = escape(cursor, at + 1, bytes);
            } else {
                bytes.addCharacter(c);
                at += Character.charCount(c);
            }
        }
        cursor.moveTo(at + 1);
        return bytes.toArray();
    }

    private static int escape(Cursor cursor, int start, Bytes bytes) {
        char kind = cursor.at(start);
        boolean octal = kind >= '0' && kind <= '7';
        int most = octal ? 3 : kind == 'x' || kind == 'X' ? 2 : kind == 'u' ? 4 : kind == 'U' ? 8 : 0;
        int radix = octal ? 8 : 16;
        int from = octal ? start : start + 1;
        int at = from;
        int value = 0;
        while (at < from + most && Character.digit(cursor.at(at), radix) >= 0) {
            value = value * radix + Character.digit(cursor.at(at++), radix);
        }
        if (at == from) {
            int index = "abtnvfre".indexOf(kind);
            bytes.addCharacter(index < 0 ? kind : "\007\b\t\n\013\f\r\033".charAt(index));
        } else if (most > 3) {
            bytes.addCharacter(Character.isValidCodePoint(value) ? value : 0xfffd);
        } else {
            bytes.add(value, 1);
        }
        return at;
    }

    /** Bytes as a string in backquotes. */
    static String quoted(byte[] bytes) {
        StringBuilder text = new StringBuilder("`");
        for (byte b : bytes) {
            if (b < ' ' || b == '`' || b == '\\') {
                text.append("\\x").append(HexFormat.of().toHexDigits(b));
            } else {
                text.append((char) b);
            }
        }
        return text.append('`').toString();
    }
}

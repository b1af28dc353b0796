package dev.asmgrade.asm.model;

import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Span;

/** A position in one statement. Every method that reads skips the space before what it reads. */
public final class Cursor {
    private final Line line;
    private final String text;
    private final int end;
    private int position;

    public Cursor(Line line) {
        this(line, 0, line.text().length());
    }

    public Cursor(Line line, int start, int end) {
        this.line = line;
        this.text = line.text();
        this.position = start;
        int last = end;
        while (last > start && isSpace(text.charAt(last - 1))) {
            last--;
        }
        this.end = last;
    }

    public static boolean isSpace(char c) {
        return c == ' ' || c == '\t' || c == '\r' || c == '\f';
    }

    public static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    public static boolean isLetter(char c) {
        return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    }

    /** Whether a name may hold this character in every dialect. Both assemblers take letters with accents. */
    public static boolean isNamePart(char c) {
        return isLetter(c)
                || isDigit(c)
                || c == '_'
                || c == '.'
                || c == '$'
                || (c > 0x7f && Character.isLetterOrDigit(c));
    }

    public Line line() {
        return line;
    }

    public int end() {
        return end;
    }

    /** Where the next token starts. */
    public int position() {
        while (position < end && isSpace(text.charAt(position))) {
            position++;
        }
        return position;
    }

    /** Where the last token ended. */
    public int behind() {
        int at = position;
        while (at > 0 && isSpace(text.charAt(at - 1))) {
            at--;
        }
        return at;
    }

    public void moveTo(int newPosition) {
        position = newPosition;
    }

    public boolean atEnd() {
        return position() >= end;
    }

    /** The next character; 0 at the end. */
    public char peek() {
        return at(position());
    }

    /** The character at an index; 0 past the end. */
    public char at(int index) {
        return index < end ? text.charAt(index) : 0;
    }

    public boolean eat(char c) {
        if (peek() != c) {
            return false;
        }
        position++;
        return true;
    }

    public boolean eat(String symbol) {
        if (position() + symbol.length() > end || !text.startsWith(symbol, position)) {
            return false;
        }
        position += symbol.length();
        return true;
    }

    /** Takes a whole word in any letter case. */
    public boolean eatWord(String word) {
        int after = position() + word.length();
        if (after > end || !text.regionMatches(true, position, word, 0, word.length()) || isNamePart(at(after))) {
            return false;
        }
        position = after;
        return true;
    }

    /** A name or a number; empty if neither comes next. */
    public String name() {
        return name("");
    }

    /** A name that may also hold some other characters. */
    public String name(String others) {
        int start = position();
        while (position < end && (isNamePart(text.charAt(position)) || others.indexOf(text.charAt(position)) >= 0)) {
            position++;
        }
        return text.substring(start, position);
    }

    /** Takes all that is left. */
    public String rest() {
        int start = Math.min(position(), end);
        position = end;
        return text.substring(start, end);
    }

    public String text(int start, int stop) {
        return text.substring(start, Math.max(start, stop));
    }

    public void expect(char c) {
        if (!eat(c)) {
            throw unexpected("`" + c + "`");
        }
    }

    public void expectEnd() {
        if (!atEnd()) {
            throw unexpected("the end of the line");
        }
    }

    /** The span from an index to the last token read. */
    public Span spanFrom(int start) {
        return line.span(start, behind());
    }

    /** An error about the text from an index to the last token read. */
    public Refusal error(int start, String message, String label) {
        return error(start, behind(), message, label);
    }

    public Refusal error(int start, int stop, String message, String label) {
        return new Refusal(line.blame(Finding.error(Kind.SYNTAX, message), start, stop, label));
    }

    /** An error about the next token. */
    public Refusal unexpected(String wanted) {
        int start = position();
        if (start >= end) {
            return error(Math.max(0, end - 1), end, "expected " + wanted + ", but the line ends", "after this");
        }
        int stop = name().isEmpty() ? text.offsetByCodePoints(start, 1) : position;
        String found = text.substring(start, Math.min(stop, start + 40));
        return error(start, stop, "expected " + wanted + ", but found `" + found + "`", "not expected here");
    }
}

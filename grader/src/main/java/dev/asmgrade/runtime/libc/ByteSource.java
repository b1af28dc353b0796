package dev.asmgrade.runtime.libc;

import java.util.function.IntPredicate;

/** Where a scanner reads: a stream or a string. */
public interface ByteSource {
    int END = -1;

    /** The next byte, which stays unread, or {@link #END}. */
    int peek();

    /** Takes the byte that {@link #peek} showed. */
    void advance();

    default int next() {
        int next = peek();
        if (next != END) {
            advance();
        }
        return next;
    }

    /** Up to {@code limit} bytes, or to just before one that ends the text. */
    default String readUntil(long limit, IntPredicate ends) {
        StringBuilder text = new StringBuilder();
        for (int next; text.length() < limit && (next = peek()) != END && !ends.test(next); advance()) {
            text.append((char) next);
        }
        return text.toString();
    }

    /** Up to {@code limit} bytes, or to just after the delimiter, which is {@link #END} for none. */
    default String read(long limit, int delimiter) {
        String text = readUntil(limit, next -> next == delimiter);
        return text.length() < limit && peek() != END ? text + (char) next() : text;
    }

    default void skipSpace() {
        while (Ctype.isSpace(peek())) {
            advance();
        }
    }
}

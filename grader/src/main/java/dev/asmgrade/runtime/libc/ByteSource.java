package dev.asmgrade.runtime.libc;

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

    default void skipSpace() {
        while (Ctype.isSpace(peek())) {
            advance();
        }
    }
}

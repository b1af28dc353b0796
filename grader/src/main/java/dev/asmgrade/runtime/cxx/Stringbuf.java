package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.LibraryData;
import dev.asmgrade.runtime.Step;
import dev.asmgrade.runtime.kernel.Kernel;
import java.util.function.Supplier;

/**
 * A {@code std::stringbuf}. Inline code reads its pointers, so they are kept as libstdc++ keeps them: writing goes on
 * past the string's length into its capacity, and the text ends at the further of the write position and the read end.
 */
record Stringbuf(Call call, long address) implements Streambuf {
    private static final int READ_START = 1;
    private static final int READ_NEXT = 2;
    private static final int READ_END = 3;
    private static final int WRITE_START = 4;
    private static final int WRITE_NEXT = 5;
    private static final int WRITE_END = 6;
    private static final int LEAST_BLOCK = 512;

    static int size(int word) {
        return (BASE_WORDS + 1) * word + StdString.size(word);
    }

    private long slot(int index) {
        return address + (long) index * call.word();
    }

    private long get(int index) {
        return call.readWord(slot(index));
    }

    private void set(int index, long value) {
        call.writeWord(slot(index), value);
    }

    private boolean has(int mode) {
        return (call.memory().read(slot(BASE_WORDS), 4) & mode) != 0;
    }

    private StdString string() {
        return new StdString(call, slot(BASE_WORDS + 1));
    }

    Step construct(String text, int mode, Supplier<Step> then) {
        Streambuf.construct(call.state().data(), address, StreamObjects.STRINGBUF_VTABLE);
        return string().construct(StdString.Piece.of(text), () -> {
            start(mode);
            return then.get();
        });
    }

    /** Sets the mode, and the pointers for a string that is new. */
    void start(int mode) {
        call.memory().write(slot(BASE_WORDS), 4, mode);
        point(0, has(AT_END | APPEND) ? string().length() : 0);
    }

    /** Points into the string, at a position for reading and one for writing. */
    void point(long read, long written) {
        LibraryData data = call.state().data();
        long start = string().data();
        long end = string().end();
        data.writeWords(slot(READ_START), has(IN) ? start : end, has(IN) ? start + read : end, end);
        if (has(OUT)) {
            data.writeWords(slot(WRITE_START), start, start + written, start + string().capacity());
        }
    }

    private long length() {
        return get(WRITE_NEXT) == 0 ? string().length() : Math.max(get(WRITE_NEXT), get(READ_END)) - get(WRITE_START);
    }

    String text() {
        return call.text(string().data(), length());
    }

    Step setText(String text, Supplier<Step> then) {
        return string().assign(StdString.Piece.of(text), () -> {
            start((int) call.memory().read(slot(BASE_WORDS), 4));
            return then.get();
        });
    }

    @Override
    public int peek() {
        if (!has(IN)) {
            return END;
        }
        long next = get(READ_NEXT);
        if (next >= get(READ_END)) {
            set(READ_END, Math.max(get(WRITE_NEXT), get(READ_END)));
        }
        return next < get(READ_END) ? (int) call.memory().read(next, 1) : END;
    }

    @Override
    public void advance() {
        long next = get(READ_NEXT) + 1;
        set(READ_NEXT, next);
        call.chargeScan(next % 8 == 0 ? 8 : 0);
    }

    @Override
    public Step makeRoom(long length, Supplier<Step> then) {
        if (!has(OUT) || get(WRITE_END) - get(WRITE_NEXT) >= length) {
            return then.get();
        }
        long read = get(READ_NEXT) - get(READ_START);
        long written = get(WRITE_NEXT) - get(WRITE_START);
        StdString string = string();
        string.setLength(length());
        return string.reserve(
                written + length <= string.capacity() ? 0 : Math.max(LEAST_BLOCK, written + length), () -> {
                    point(read, written);
                    return then.get();
                });
    }

    @Override
    public boolean write(String text) {
        if (has(OUT) && !text.isEmpty()) {
            call.writeText(get(WRITE_NEXT), text);
            set(WRITE_NEXT, get(WRITE_NEXT) + text.length());
        }
        return has(OUT);
    }

    @Override
    public boolean flush() {
        return true;
    }

    @Override
    public boolean unread(int character) {
        long previous = get(READ_NEXT) - 1;
        if (previous < get(READ_START)) {
            return false;
        }
        if (character != END && character != call.memory().read(previous, 1)) {
            if (!has(OUT)) {
                return false;
            }
            call.memory().write(previous, 1, character);
        }
        set(READ_NEXT, previous);
        return true;
    }

    @Override
    public long seek(long offset, int whence, int direction) {
        int start = direction == IN ? READ_START : WRITE_START;
        long length = length();
        long target = offset
                + (whence == Kernel.SEEK_CUR ? get(start + 1) - get(start) : whence == Kernel.SEEK_END ? length : 0);
        if (!has(direction) || target < 0 || target > length) {
            return -1;
        }
        set(READ_END, Math.max(get(WRITE_NEXT), get(READ_END)));
        set(start + 1, get(start) + target);
        return target;
    }

    @Override
    public Step destroy(Supplier<Step> then) {
        return string().dispose(then);
    }
}

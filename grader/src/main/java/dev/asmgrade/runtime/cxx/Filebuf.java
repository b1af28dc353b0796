package dev.asmgrade.runtime.cxx;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.LibraryData;
import dev.asmgrade.runtime.Step;
import dev.asmgrade.runtime.kernel.Kernel;
import dev.asmgrade.runtime.libc.FileStream;
import dev.asmgrade.runtime.libc.Streams;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@code std::filebuf}, which we make a thin cover for a {@code FILE}. Its own pointers stay null, so inline code
 * always calls the virtual functions.
 */
final class Filebuf implements Streambuf {
    private final Call call;
    private final long address;
    private @Nullable FileStream stream;

    Filebuf(Call call, long address) {
        this.call = call;
        this.address = address;
    }

    static int size(int word) {
        return word == 8 ? 240 : 136;
    }

    /** Of the {@code FILE} pointer, which follows a mutex. */
    private static int fileOffset(int word) {
        return word == 8 ? 104 : 56;
    }

    static void construct(LibraryData data, long address, long file) {
        int word = data.machine().arch().wordSize();
        data.machine().cpu().memory().fill(address, size(word), (byte) 0);
        Streambuf.construct(data, address, StreamObjects.FILEBUF_VTABLE);
        data.writeWords(address + fileOffset(word), file);
    }

    private long file() {
        return call.readWord(address + fileOffset(call.word()));
    }

    boolean isOpen() {
        return file() != 0;
    }

    private @Nullable FileStream stream() {
        if (stream == null && isOpen()) {
            Streams streams = call.state().streams();
            boolean isCout = address == StreamObjects.COUT_BUFFER.address(call.arch());
            stream = isCout ? streams.cout() : streams.at(call, file());
        }
        return stream;
    }

    boolean open(String path, int mode) {
        String letters = switch (mode & (IN | OUT | TRUNCATE | APPEND)) {
            case IN -> "r";
            case OUT, OUT | TRUNCATE -> "w";
            case APPEND, OUT | APPEND -> "a";
            case IN | OUT -> "r+";
            case IN | OUT | TRUNCATE -> "w+";
            case IN | APPEND, IN | OUT | APPEND -> "a+";
            default -> "";
        };
        if (isOpen()) {
            return false;
        }
        call.writeWord(address + fileOffset(call.word()), call.state().streams().open(call, path, letters));
        return isOpen() && ((mode & AT_END) == 0 || seek(0, Kernel.SEEK_END, OUT) >= 0);
    }

    boolean close() {
        boolean closed = isOpen() && call.state().streams().close(call, file());
        call.writeWord(address + fileOffset(call.word()), 0);
        return closed;
    }

    @Override
    public int peek() {
        FileStream file = stream();
        return file == null ? END : file.peek();
    }

    @Override
    public void advance() {
        requireNonNull(stream()).advance();
    }

    @Override
    public Step makeRoom(long length, Supplier<Step> then) {
        return then.get();
    }

    @Override
    public boolean write(String text) {
        FileStream file = stream();
        return file != null && file.write(text);
    }

    @Override
    public boolean flush() {
        FileStream file = stream();
        return file == null || file.flush();
    }

    @Override
    public boolean unread(int character) {
        FileStream file = stream();
        return file != null && file.lastRead() != END && file.unread(character == END ? file.lastRead() : character);
    }

    @Override
    public long seek(long offset, int whence, int direction) {
        FileStream file = stream();
        if (file == null) {
            return -1;
        }
        return Math.max(-1, offset == 0 && whence == Kernel.SEEK_CUR ? file.tell() : file.seek(offset, whence));
    }

    @Override
    public Step destroy(Supplier<Step> then) {
        close();
        return then.get();
    }
}

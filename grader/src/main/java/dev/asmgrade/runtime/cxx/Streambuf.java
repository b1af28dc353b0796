package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.LibraryData;
import dev.asmgrade.runtime.Step;
import dev.asmgrade.runtime.libc.ByteSource;
import java.util.function.Supplier;

/** Where a stream's characters come from and go: one of the library's two kinds of stream buffer, in memory. */
sealed interface Streambuf extends ByteSource permits Filebuf, Stringbuf {
    // The bits of `openmode`.
    int APPEND = 1;
    int AT_END = 2;
    int IN = 8;
    int OUT = 16;
    int TRUNCATE = 32;

    /** The base class: a vtable pointer, three pointers each for reading and writing, and a locale. */
    int BASE_WORDS = 8;

    static Streambuf at(Call call, long address) {
        long vtable = call.readWord(address) - 2L * call.word();
        if (vtable == StreamObjects.FILEBUF_VTABLE.address(call.arch())) {
            return new Filebuf(call, address);
        }
        if (vtable == StreamObjects.STRINGBUF_VTABLE.address(call.arch())) {
            return new Stringbuf(call, address);
        }
        // A stray pointer is the listing's fault, and faults here.
        call.readWord(vtable);
        throw call.unsupported("a stream buffer of the program's own");
    }

    /** Runs the base class's constructor, and gives the object its class. */
    static void construct(LibraryData data, long address, StreamObjects vtable) {
        long addressPoint = data.addressOf(vtable) + 2L * data.machine().arch().wordSize();
        data.writeWords(address, addressPoint, 0, 0, 0, 0, 0, 0, data.addressOf(StreamObjects.LOCALE));
    }

    /** Gets ready for a {@link #write}, which may take a call to {@code operator new}. */
    Step makeRoom(long length, Supplier<Step> then);

    boolean write(String text);

    boolean flush();

    /** Steps back over the last character read; unless it is {@link #END}, {@code character} takes its place. */
    boolean unread(int character);

    /** Moves the position for {@link #IN} or {@link #OUT}, and gives it; -1 if that cannot be done. */
    long seek(long offset, int whence, int direction);

    Step destroy(Supplier<Step> then);
}

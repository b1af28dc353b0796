package dev.asmgrade.runtime.cxx;

import dev.asmgrade.cpu.Memory;
import dev.asmgrade.runtime.Global;
import dev.asmgrade.runtime.LibraryData;
import dev.asmgrade.runtime.libc.LibcGlobal;
import dev.asmgrade.source.Arch;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The standard streams, their buffers, and what they point to. */
enum StreamObjects implements Global {
    CIN,
    COUT,
    CERR,
    CLOG,
    CIN_BUFFER,
    COUT_BUFFER,
    CERR_BUFFER,
    FILEBUF_VTABLE,
    STRINGBUF_VTABLE,
    /** That of {@code ios} and {@code streambuf}, which an object has only while it is constructed or destroyed. */
    PASSING_VTABLE,
    /** A locale's count of references, the pointer to its facets, their number, and then the only facet. */
    LOCALE,
    /** That of a stream's failure: a vtable pointer, then a vtable of functions that we leave out. */
    ERROR_CATEGORY,
    CTYPE_ID,
    CTYPE;

    private static final int ROOM = 0x140;

    static @Nullable Global find(String name) {
        return switch (name) {
            case "cin" -> CIN;
            case "cout" -> COUT;
            case "cerr" -> CERR;
            case "clog" -> CLOG;
            case "vtable for filebuf" -> FILEBUF_VTABLE;
            case "vtable for stringbuf" -> STRINGBUF_VTABLE;
            case "vtable for ios", "vtable for streambuf" -> PASSING_VTABLE;
            case "ctype<char>::id" -> CTYPE_ID;
            default -> StreamClass.findObject(name);
        };
    }

    @Override
    public int offset() {
        return StreamClass.END + ordinal() * ROOM;
    }

    @Override
    public int size(Arch arch) {
        return this == CTYPE ? 2 * ROOM : ROOM - 16;
    }

    @Override
    public void fill(LibraryData data, long address) {
        int word = data.machine().arch().wordSize();
        switch (this) {
            case CIN -> stream(data, address, StreamClass.ISTREAM, CIN_BUFFER);
            case COUT -> stream(data, address, StreamClass.OSTREAM, COUT_BUFFER);
            case CERR, CLOG -> stream(data, address, StreamClass.OSTREAM, CERR_BUFFER);
            case CIN_BUFFER -> Filebuf.construct(data, address, data.addressOf(LibcGlobal.STDIN_FILE));
            case COUT_BUFFER -> Filebuf.construct(data, address, data.addressOf(LibcGlobal.STDOUT_FILE));
            case CERR_BUFFER -> Filebuf.construct(data, address, data.addressOf(LibcGlobal.STDERR_FILE));
            case FILEBUF_VTABLE ->
                data.writeWords(address + 2L * word, StreambufMembers.virtualFunctions(data, "filebuf"));
            case STRINGBUF_VTABLE ->
                data.writeWords(address + 2L * word, StreambufMembers.virtualFunctions(data, "stringbuf"));
            case LOCALE -> data.writeWords(address, 1, address + 3L * word, 1, data.addressOf(CTYPE));
            case ERROR_CATEGORY ->
                data.writeWords(
                        address,
                        LongStream.range(0, 9)
                                .map(slot -> slot == 0 ? address + word : data.function(StreambufMembers.MISSING))
                                .toArray());
            case CTYPE -> ctype(data, address, word);
            default -> {}
        }
    }

    private void stream(LibraryData data, long address, StreamClass type, StreamObjects buffer) {
        type.construct(data, address, data.addressOf(buffer));
        long ios = address + type.iosOffset(data.machine().arch().wordSize());
        if (this == CIN || this == CERR) {
            Ios.Field.TIE.write(data.machine(), ios, data.addressOf(COUT));
        }
        if (this == CERR) {
            Ios.Field.FLAGS.write(data.machine(), ios, Ios.SKIPWS | Ios.DEC | Ios.UNITBUF);
        }
    }

    /** Inline code reads the table of classes, and widens a character by a table that a flag says is ready. */
    private static void ctype(LibraryData data, long address, int word) {
        Memory memory = data.machine().cpu().memory();
        data.writeWords(address + 6L * word, memory.read(data.addressOf(LibcGlobal.CHARACTER_CLASSES), word));
        byte[] widening = new byte[1 + 256];
        widening[0] = 1;
        for (int i = 0; i < 256; i++) {
            widening[1 + i] = (byte) i;
        }
        memory.writeBytes(address + 7L * word, widening);
    }
}

package dev.asmgrade.runtime.libc;

import dev.asmgrade.runtime.Global;
import dev.asmgrade.runtime.LibraryData;
import dev.asmgrade.source.Arch;
import org.jspecify.annotations.Nullable;

/** libc's objects. */
public enum LibcGlobal implements Global {
    /** What FS or GS points to. */
    THREAD(0x000, 0x40),
    ERRNO(0x060, 4),
    STDIN(0x080, 0),
    STDOUT(0x0a0, 0),
    STDERR(0x0c0, 0),
    DSO_HANDLE(0x0e0, 0),
    SINGLE_THREADED(0x100, 1),
    ENVIRON(0x120, 0),
    NO_VARIABLES(0x140, 0),
    // A FILE's buffer pointers stay null, so glibc's inline `getc` and `putc` always call the library.
    STDIN_FILE(0x160, Streams.FILE_SIZE),
    STDOUT_FILE(0x260, Streams.FILE_SIZE),
    STDERR_FILE(0x360, Streams.FILE_SIZE),
    ERROR_TEXT(0x460, 64),
    LOCALE_NAME(0x4c0, 2),
    CALENDAR_TIME(0x4e0, 56),
    TIME_TEXT(0x540, 64),
    ZONE_NAMES(0x5a0, 8),
    /** Each of the three tables has its pointer, and 16 bytes on its entries for -128 to 255. */
    CHARACTER_CLASSES(0x600, 16 + 2 * 384),
    TO_LOWER(0x940, 16 + 4 * 384),
    TO_UPPER(0xf80, 16 + 4 * 384);

    /** Where the objects of the C++ library may begin. */
    public static final int END = 0x1600;

    /** As in glibc its low byte is zero, so that a runaway string copy cannot rewrite it. */
    private static final long CANARY = 0x5f3c_9a71_e4b2_d800L;

    private final int offset;
    /** 0 for a pointer. */
    private final int size;

    LibcGlobal(int offset, int size) {
        this.offset = offset;
        this.size = size;
    }

    static @Nullable Global find(String name) {
        return switch (name) {
            case "stdin" -> STDIN;
            case "stdout" -> STDOUT;
            case "stderr" -> STDERR;
            case "_IO_2_1_stdin_" -> STDIN_FILE;
            case "_IO_2_1_stdout_" -> STDOUT_FILE;
            case "_IO_2_1_stderr_" -> STDERR_FILE;
            case "__dso_handle" -> DSO_HANDLE;
            case "__libc_single_threaded" -> SINGLE_THREADED;
            case "environ", "__environ" -> ENVIRON;
            default -> null;
        };
    }

    @Override
    public int offset() {
        return offset;
    }

    @Override
    public int size(Arch arch) {
        return size == 0 ? arch.wordSize() : size;
    }

    @Override
    public void fill(LibraryData data, long address) {
        switch (this) {
            case THREAD -> data.writeWords(address, address, 0, address, 0, 0, CANARY);
            case STDIN -> data.writeWords(address, data.addressOf(STDIN_FILE));
            case STDOUT -> data.writeWords(address, data.addressOf(STDOUT_FILE));
            case STDERR -> data.writeWords(address, data.addressOf(STDERR_FILE));
            case ENVIRON -> data.writeWords(address, data.addressOf(NO_VARIABLES));
            case SINGLE_THREADED -> data.machine().cpu().memory().write(address, 1, 1);
            case LOCALE_NAME -> data.writeString(address, "C");
            case ZONE_NAMES -> data.writeString(address, "UTC\0GMT");
            case CHARACTER_CLASSES, TO_LOWER, TO_UPPER -> Ctype.fillTable(data, this, address);
            default -> {}
        }
    }
}

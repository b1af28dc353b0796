package dev.asmgrade.runtime.libc;

import dev.asmgrade.runtime.Block;
import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.Machine;
import dev.asmgrade.runtime.kernel.Errno;
import dev.asmgrade.runtime.kernel.Kernel;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The open streams, by the address of their {@code FILE}. */
public final class Streams {
    static final int FILE_SIZE = 216;

    private final Machine machine;
    private final Map<Long, FileStream> open = new LinkedHashMap<>();
    private final long stdinAddress;
    private final long stdoutAddress;
    private FileStream stdin;
    private FileStream stdout;
    private FileStream stderr;
    private @Nullable FileStream detachedCout;

    public Streams(Machine machine) {
        this.machine = machine;
        stdin = new FileStream(machine, 0, 0);
        stdout = new FileStream(machine, 1, Kernel.O_WRONLY);
        stderr = new FileStream(machine, 2, Kernel.O_WRONLY);
        stderr.setBuffering(FileStream.Buffering.NONE);
        stdinAddress = LibcGlobal.STDIN_FILE.address(machine.arch());
        stdoutAddress = LibcGlobal.STDOUT_FILE.address(machine.arch());
        open.put(stdinAddress, stdin);
        open.put(stdoutAddress, stdout);
        open.put(LibcGlobal.STDERR_FILE.address(machine.arch()), stderr);
    }

    public FileStream stdin() {
        return stdin;
    }

    public FileStream stdout() {
        return stdout;
    }

    /** Where {@code std::cout} writes. */
    public FileStream cout() {
        return detachedCout != null ? detachedCout : stdout;
    }

    /** Gives {@code std::cout} a buffer of its own, which {@code exit} flushes before that of {@code stdout}. */
    public void detachCout() {
        detachedCout = new FileStream(machine, 1, Kernel.O_WRONLY);
    }

    /** What {@code stdout} holds, or else what {@code std::cout} does. */
    public byte[] unflushedOutput() {
        byte[] held = stdout.unflushed();
        return held.length > 0 ? held : cout().unflushed();
    }

    public FileStream stderr() {
        return stderr;
    }

    /** The stream that a call's argument points to. */
    static FileStream argument(Call call, int index) {
        return call.state().streams().at(call, call.argument(index));
    }

    public FileStream at(Call call, long address) {
        FileStream stream = address == stdoutAddress ? stdout : address == stdinAddress ? stdin : open.get(address);
        if (stream != null) {
            return stream;
        }
        Block block = machine.heap().blockAt(address);
        String given = "`" + call.name() + "` is given ";
        if (block != null && block.isFreed() && block.maker() == Block.Maker.LIBRARY) {
            throw machine.halt(Finding.error(Kind.USE_AFTER_FREE, given + "a stream that is already closed")
                    .note(machine.program().image().lineAt(block.freeSite()), "it was closed here")
                    .help("close a stream once, after its last use"));
        }
        String variable = machine.program().library().symbolAt(address);
        String help = address == 0
                ? "`fopen` returns null when it fails: test its result"
                : variable.startsWith("std")
                        ? "`" + variable + "` is a variable that holds the pointer: load its value, not its address"
                        : address < 1024
                                ? "a descriptor is not a stream: pass `stdin`, `stdout` or what `fopen` returned"
                                : "check the order of the arguments";
        throw machine.halt(
                Finding.error(Kind.BAD_ADDRESS, given + "0x" + Long.toHexString(address) + ", which is no open stream")
                        .help(help));
    }

    /** As {@code fopen}: the address of a new {@code FILE}, or 0 with {@code errno} set. */
    public long open(Call call, String path, String mode) {
        int flags = flags(mode);
        return adopt(call, openDescriptor(path, flags), flags);
    }

    private int openDescriptor(String path, int flags) {
        if (flags < 0) {
            return -Errno.EINVAL;
        }
        Kernel kernel = machine.libraryState().kernel();
        int injected = kernel.begin("openat", true);
        int descriptor = injected != 0 ? -injected : kernel.open(path, flags);
        if (descriptor >= 0 && (flags & Kernel.O_APPEND) != 0 && (flags & Kernel.O_RDWR) == 0) {
            kernel.seek(descriptor, 0, Kernel.SEEK_END);
        }
        return descriptor;
    }

    /** Wraps a descriptor, or reports the negative error number that stands in its place. */
    long adopt(Call call, int descriptor, int flags) {
        if (descriptor < 0) {
            return call.fail(-descriptor, 0);
        }
        machine.charge(open.size() / 16);
        long address = machine.heap().allocateForLibrary(FILE_SIZE).address();
        call.memory().fill(address, FILE_SIZE, (byte) 0);
        open.put(address, new FileStream(machine, descriptor, flags));
        return address;
    }

    long reopen(Call call, String path, String mode, long address) {
        FileStream old = at(call, address);
        old.close();
        int flags = flags(mode);
        int descriptor = openDescriptor(path, flags);
        if (descriptor < 0) {
            return call.fail(-descriptor, 0);
        }
        FileStream stream = new FileStream(machine, descriptor, flags);
        open.put(address, stream);
        stdin = old == stdin ? stream : stdin;
        stdout = old == stdout ? stream : stdout;
        stderr = old == stderr ? stream : stderr;
        return address;
    }

    /** The flags of {@code open} for a mode of {@code fopen}; -1 for a bad one. */
    static int flags(String mode) {
        int access = mode.indexOf('+') > 0 ? Kernel.O_RDWR : mode.startsWith("r") ? 0 : Kernel.O_WRONLY;
        int exclusive = mode.indexOf('x') > 0 ? Kernel.O_EXCL : 0;
        return switch (mode.isEmpty() ? 0 : mode.charAt(0)) {
            case 'r' -> access;
            case 'w' -> access | Kernel.O_CREAT | Kernel.O_TRUNC | exclusive;
            case 'a' -> access | Kernel.O_CREAT | Kernel.O_APPEND | exclusive;
            default -> -1;
        };
    }

    public boolean close(Call call, long address) {
        boolean closed = at(call, address).close();
        Block block = machine.heap().blockAt(address);
        if (block != null) {
            open.remove(address);
            machine.heap().release(block);
        }
        return closed;
    }

    public boolean flushAll() {
        boolean flushed = detachedCout == null || detachedCout.flush();
        for (FileStream stream : open.values()) {
            flushed &= stream.flush();
        }
        return flushed;
    }

    int count() {
        return open.size();
    }

    public void addRoots(List<Long> roots) {
        for (FileStream stream : open.values()) {
            roots.add(stream.ownBuffer);
        }
    }
}

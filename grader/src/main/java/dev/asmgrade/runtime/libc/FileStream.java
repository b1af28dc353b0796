package dev.asmgrade.runtime.libc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.asmgrade.runtime.Machine;
import dev.asmgrade.runtime.kernel.Errno;
import dev.asmgrade.runtime.kernel.Kernel;
import java.util.Arrays;

/** A {@code FILE}. It buffers as glibc does for a pipe or a file, so output appears, and is lost, at the same moments. */
public final class FileStream implements ByteSource {
    /** By the values of {@code _IOFBF}, {@code _IOLBF} and {@code _IONBF}. */
    enum Buffering {
        FULL,
        LINE,
        NONE
    }

    private static final int BLOCK = 4096;
    private static final byte[] NOTHING = {};

    private final Machine machine;
    private final Kernel kernel;
    private final int descriptor;
    private final boolean readable;
    private final boolean writable;
    private Buffering buffering = Buffering.FULL;
    private byte[] output = NOTHING;
    private int pending;
    private byte[] input = NOTHING;
    private int inputNext;
    private int lastRead = END;
    private int bytesSinceCharge;
    boolean appending;
    boolean atEnd;
    boolean failed;
    /** What the program gave to {@code setvbuf}. */
    long ownBuffer;

    FileStream(Machine machine, int descriptor, int flags) {
        this.machine = machine;
        this.kernel = machine.libraryState().kernel();
        this.descriptor = descriptor;
        this.readable = (flags & 3) != Kernel.O_WRONLY;
        this.writable = (flags & 3) != 0;
        this.appending = (flags & Kernel.O_APPEND) != 0;
    }

    int descriptor() {
        return descriptor;
    }

    void setBuffering(Buffering newBuffering) {
        flush();
        buffering = newBuffering;
    }

    public byte[] unflushed() {
        return Arrays.copyOf(output, pending);
    }

    /** False if any of it could not be written. */
    public boolean write(String text) {
        if (!writable) {
            return fail(Errno.EBADF);
        }
        dropInput();
        byte[] bytes = text.getBytes(ISO_8859_1);
        kernel.requireRoom(bytes.length);
        if (buffering == Buffering.NONE) {
            return send(bytes, 0, bytes.length);
        }
        int urgent = buffering == Buffering.LINE ? text.lastIndexOf('\n') + 1 : 0;
        return (urgent == 0 || (hold(bytes, 0, urgent) && flush())) && hold(bytes, urgent, bytes.length);
    }

    /** Tops the buffer up; if more is left, sends the buffer and all whole blocks, and keeps the rest. */
    private boolean hold(byte[] bytes, int from, int to) {
        int fitting = output.length == 0 ? 0 : Math.min(to - from, BLOCK - pending);
        keep(bytes, from, fitting);
        int rest = to - from - fitting;
        if (rest == 0) {
            return true;
        }
        int whole = rest - rest % BLOCK;
        if (!flush() || !send(bytes, from + fitting, whole)) {
            return false;
        }
        keep(bytes, to - rest % BLOCK, rest % BLOCK);
        return true;
    }

    private void keep(byte[] bytes, int from, int length) {
        if (pending + length > output.length) {
            output = Arrays.copyOf(output, pending + length <= 256 ? 256 : BLOCK);
        }
        kernel.buffer(length);
        System.arraycopy(bytes, from, output, pending, length);
        pending += length;
    }

    public boolean flush() {
        int length = pending;
        pending = 0;
        kernel.buffer(-length);
        return send(output, 0, length);
    }

    private boolean send(byte[] bytes, int from, int length) {
        if (length == 0) {
            return true;
        }
        int injected = kernel.begin("write", true);
        int answer = injected != 0 ? -injected : kernel.write(descriptor, bytes, from, length);
        return answer >= 0 || fail(-answer);
    }

    private boolean fail(int errno) {
        failed = true;
        machine.libraryState().setErrno(errno);
        return false;
    }

    @Override
    public int peek() {
        return inputNext < input.length || refill() ? input[inputNext] & 0xff : END;
    }

    @Override
    public void advance() {
        lastRead = input[inputNext++] & 0xff;
        // Pushing a byte back and reading it again needs no refill, so the charge is by the byte.
        if (++bytesSinceCharge % 8 == 0) {
            machine.charge(1);
        }
    }

    /** The byte that was read last, or {@link #END}. */
    public int lastRead() {
        return lastRead;
    }

    private boolean refill() {
        if (!readable) {
            return fail(Errno.EBADF);
        }
        if (atEnd || !flush()) {
            return false;
        }
        FileStream stdout = machine.libraryState().streams().stdout();
        if (buffering != Buffering.FULL && stdout.buffering == Buffering.LINE) {
            stdout.flush();
        }
        int injected = kernel.begin("read", true);
        if (injected != 0) {
            return fail(injected);
        }
        Kernel.Input got = kernel.read(descriptor, buffering == Buffering.NONE ? 1 : BLOCK);
        input = got.bytes();
        inputNext = 0;
        atEnd = got.errno() == 0 && input.length == 0;
        return got.errno() == 0 ? !atEnd : fail(got.errno());
    }

    /** Pushes a byte back; false if too many are waiting. */
    public boolean unread(int value) {
        if (inputNext == 0) {
            if (input.length > 2 * BLOCK) {
                return false;
            }
            byte[] longer = new byte[input.length + 16];
            System.arraycopy(input, 0, longer, 16, input.length);
            input = longer;
            inputNext = 16;
        }
        input[--inputNext] = (byte) value;
        atEnd = false;
        return true;
    }

    /** Gives back what was read ahead, where the descriptor can seek. */
    void dropInput() {
        int ahead = input.length - inputNext;
        if (ahead > 0 && kernel.seek(descriptor, -ahead, Kernel.SEEK_CUR) >= 0) {
            inputNext = input.length;
        }
    }

    /** The position, or a negative error number. */
    public long tell() {
        long position = kernel.seek(descriptor, 0, appending && pending > 0 ? Kernel.SEEK_END : Kernel.SEEK_CUR);
        return position < 0 ? position : position + pending - (input.length - inputNext);
    }

    /** The new position, or a negative error number. */
    public long seek(long offset, int whence) {
        flush();
        int injected = kernel.begin("lseek", true);
        long ahead = whence == Kernel.SEEK_CUR ? input.length - inputNext : 0;
        long answer = injected != 0 ? -injected : kernel.seek(descriptor, offset - ahead, whence);
        if (answer >= 0) {
            inputNext = input.length;
            atEnd = false;
        }
        return answer;
    }

    boolean close() {
        boolean flushed = flush();
        int injected = kernel.begin("close", true);
        int answer = kernel.close(descriptor);
        return (injected == 0 && answer == 0 ? flushed : fail(injected != 0 ? injected : -answer));
    }
}

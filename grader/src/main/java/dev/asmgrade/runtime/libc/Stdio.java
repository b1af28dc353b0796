package dev.asmgrade.runtime.libc;

import static dev.asmgrade.runtime.Definition.action;
import static dev.asmgrade.runtime.Definition.leaf;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.Definition;
import dev.asmgrade.runtime.Step;
import dev.asmgrade.runtime.kernel.Errno;
import dev.asmgrade.runtime.kernel.Kernel;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** {@code stdio.h}, less the {@link Formatted} functions. */
final class Stdio {
    private static final int EOF = -1;
    private static final int FIRST_LINE_CAPACITY = 120;

    private Stdio() {}

    static @Nullable Definition find(String name) {
        return switch (name) {
            case "puts" -> leaf("int puts(const char *text)", Stdio::puts);
            case "fputs" ->
                leaf(
                        "int fputs(const char *text, FILE *stream)",
                        call -> Streams.argument(call, 1).write(call.stringArgument(0)) ? 1 : EOF);
            case "putchar" ->
                leaf("int putchar(int c)", call -> put(streams(call).stdout(), call.argument(0)));
            case "putc", "fputc", "_IO_putc" ->
                leaf("int fputc(int c, FILE *stream)", call -> put(Streams.argument(call, 1), call.argument(0)));
            case "__overflow" ->
                leaf("int __overflow(FILE *stream, int c)", call -> put(Streams.argument(call, 0), call.argument(1)));
            case "fwrite" ->
                leaf("size_t fwrite(const void *data, size_t size, size_t count, FILE *stream)", Stdio::fwrite);
            case "fflush" -> leaf("int fflush(FILE *stream)", Stdio::fflush);
            case "perror" -> action("void perror(const char *prefix)", Stdio::perror);
            case "getchar" ->
                leaf("int getchar(void)", call -> streams(call).stdin().next());
            case "getc", "fgetc", "_IO_getc", "__uflow" ->
                leaf(
                        "int fgetc(FILE *stream)",
                        call -> Streams.argument(call, 0).next());
            case "ungetc" ->
                leaf("int ungetc(int c, FILE *stream)", call -> {
                    int value = call.intArgument(0);
                    return value != EOF && Streams.argument(call, 1).unread(value) ? value & 0xff : EOF;
                });
            case "fgets" -> leaf("char *fgets(char *buffer, int size, FILE *stream)", call -> fgets(call, 1));
            case "__fgets_chk" ->
                leaf("char *__fgets_chk(char *buffer, size_t room, int size, FILE *stream)", call -> fgets(call, 2));
            case "gets" -> leaf("char *gets(char *buffer)", Stdio::gets);
            case "getline" ->
                Definition.of(
                        "ssize_t getline(char **line, size_t *capacity, FILE *stream)",
                        call -> getdelim(call, '\n', Streams.argument(call, 2)));
            case "getdelim", "__getdelim" ->
                Definition.of(
                        "ssize_t getdelim(char **line, size_t *capacity, int delimiter, FILE *stream)",
                        call -> getdelim(call, call.intArgument(2) & 0xff, Streams.argument(call, 3)));
            case "fread" ->
                leaf("size_t fread(void *data, size_t size, size_t count, FILE *stream)", call -> fread(call, 1));
            case "__fread_chk" ->
                leaf(
                        "size_t __fread_chk(void *data, size_t room, size_t size, size_t count, FILE *stream)",
                        call -> fread(call, 2));
            default -> findControl(name);
        };
    }

    private static @Nullable Definition findControl(String name) {
        return switch (name) {
            case "fopen" ->
                leaf(
                        "FILE *fopen(const char *path, const char *mode)",
                        call -> streams(call).open(call, call.stringArgument(0), call.stringArgument(1)));
            case "freopen" -> leaf("FILE *freopen(const char *path, const char *mode, FILE *stream)", Stdio::freopen);
            case "fdopen" -> leaf("FILE *fdopen(int descriptor, const char *mode)", Stdio::fdopen);
            case "tmpfile" ->
                leaf(
                        "FILE *tmpfile(void)",
                        call -> streams(call).adopt(call, call.state().kernel().openTemporary(), Kernel.O_RDWR));
            case "fclose" ->
                leaf("int fclose(FILE *stream)", call -> streams(call).close(call, call.argument(0)) ? 0 : EOF);
            case "feof" -> leaf("int feof(FILE *stream)", call -> Streams.argument(call, 0).atEnd ? 1 : 0);
            case "ferror" -> leaf("int ferror(FILE *stream)", call -> Streams.argument(call, 0).failed ? 1 : 0);
            case "clearerr" -> action("void clearerr(FILE *stream)", call -> clear(Streams.argument(call, 0)));
            case "fileno" ->
                leaf(
                        "int fileno(FILE *stream)",
                        call -> Streams.argument(call, 0).descriptor());
            case "fseek", "fseeko" ->
                leaf(
                        "int fseek(FILE *stream, long offset, int whence)",
                        call -> seek(call, call.argument(1), call.intArgument(2)));
            case "ftell", "ftello" ->
                leaf(
                        "long ftell(FILE *stream)",
                        call -> call.orErrno(Streams.argument(call, 0).tell()));
            case "rewind" ->
                action("void rewind(FILE *stream)", call -> {
                    seek(call, 0, Kernel.SEEK_SET);
                    clear(Streams.argument(call, 0));
                });
            case "fgetpos" ->
                leaf("int fgetpos(FILE *stream, void *position)", call -> {
                    long position = call.orErrno(Streams.argument(call, 0).tell());
                    call.writeWord(call.argument(1), position);
                    return Math.min(position, 0);
                });
            case "fsetpos" ->
                leaf(
                        "int fsetpos(FILE *stream, const void *position)",
                        call -> seek(call, call.readWord(call.argument(1)), Kernel.SEEK_SET));
            case "setvbuf" ->
                leaf(
                        "int setvbuf(FILE *stream, char *buffer, int mode, size_t size)",
                        call -> setBuffering(call, call.argument(1), call.intArgument(2)));
            case "setbuf" ->
                leaf(
                        "void setbuf(FILE *stream, char *buffer)",
                        call -> setBuffering(call, call.argument(1), call.argument(1) == 0 ? 2 : 0));
            case "setlinebuf" -> leaf("void setlinebuf(FILE *stream)", call -> setBuffering(call, 0, 1));
            case "flockfile", "funlockfile" ->
                action("void flockfile(FILE *stream)", call -> Streams.argument(call, 0));
            default -> null;
        };
    }

    private static Streams streams(Call call) {
        return call.state().streams();
    }

    private static long puts(Call call) {
        String text = call.stringArgument(0);
        FileStream stdout = streams(call).stdout();
        return stdout.write(text) && stdout.write("\n") ? text.length() + 1 : EOF;
    }

    private static long put(FileStream stream, long value) {
        return stream.write(String.valueOf((char) (value & 0xff))) ? value & 0xff : EOF;
    }

    private static long fwrite(Call call) {
        long count = call.argument(2);
        long bytes = call.arch().truncate(call.argument(1) * count);
        return bytes != 0 && Streams.argument(call, 3).write(call.text(call.argument(0), bytes)) ? count : 0;
    }

    private static long fflush(Call call) {
        if (call.argument(0) == 0) {
            call.machine().charge(streams(call).count());
            return streams(call).flushAll() ? 0 : EOF;
        }
        FileStream stream = Streams.argument(call, 0);
        stream.dropInput();
        return stream.flush() ? 0 : EOF;
    }

    private static void perror(Call call) {
        String prefix = call.argument(0) == 0 ? "" : call.stringArgument(0);
        String message = Errno.message(call.state().errno());
        streams(call).stderr().write(prefix + (prefix.isEmpty() ? "" : ": ") + message + "\n");
    }

    private static long fgets(Call call, int sizeIndex) {
        int size = call.intArgument(sizeIndex);
        String line = Streams.argument(call, sizeIndex + 1).read(size - 1L, '\n');
        if (size <= 0 || (line.isEmpty() && size > 1)) {
            return 0;
        }
        call.writeString(call.argument(0), line);
        return call.argument(0);
    }

    private static long gets(Call call) {
        String line = streams(call).stdin().read(Integer.MAX_VALUE, '\n');
        if (line.isEmpty()) {
            return 0;
        }
        call.writeString(call.argument(0), line.endsWith("\n") ? line.substring(0, line.length() - 1) : line);
        return call.argument(0);
    }

    private static Step getdelim(Call call, int delimiter, FileStream stream) {
        long lineAt = call.argument(0);
        long capacityAt = call.argument(1);
        if (lineAt == 0 || capacityAt == 0) {
            return new Step.Return(call.fail(Errno.EINVAL, -1));
        }
        long old = call.readWord(lineAt);
        long capacity = old == 0 ? 0 : call.readWord(capacityAt);
        String line = stream.read(Integer.MAX_VALUE, delimiter);
        long least = capacity == 0 ? FIRST_LINE_CAPACITY : capacity;
        long needed = line.length() < least || least < 0 ? least : Math.max(line.length() + 1L, 2 * least);
        LongFunction<Step> store = buffer -> {
            if (buffer == 0) {
                return new Step.Return(-1);
            }
            call.writeWord(lineAt, buffer);
            call.writeWord(capacityAt, needed);
            if (!line.isEmpty()) {
                call.writeString(buffer, line);
            }
            return new Step.Return(line.isEmpty() ? -1 : line.length());
        };
        return needed == capacity ? store.apply(old) : Allocation.realloc(call, old, needed, store);
    }

    private static long fread(Call call, int sizeIndex) {
        long size = call.argument(sizeIndex);
        long bytes = call.arch().truncate(size * call.argument(sizeIndex + 1));
        if (bytes == 0) {
            return 0;
        }
        String data = Streams.argument(call, sizeIndex + 2).read(bytes < 0 ? Long.MAX_VALUE : bytes, -1);
        if (!data.isEmpty()) {
            call.memory().writeBytes(call.argument(0), data.getBytes(ISO_8859_1));
        }
        return Long.divideUnsigned(data.length(), size);
    }

    private static long freopen(Call call) {
        if (call.argument(0) == 0) {
            throw call.unsupported("`freopen` with no path");
        }
        return streams(call).reopen(call, call.stringArgument(0), call.stringArgument(1), call.argument(2));
    }

    private static long fdopen(Call call) {
        int descriptor = call.intArgument(0);
        int flags = Streams.flags(call.stringArgument(1));
        int checked = flags < 0 ? -Errno.EINVAL : call.state().kernel().isOpen(descriptor) ? descriptor : -Errno.EBADF;
        return streams(call).adopt(call, checked, flags);
    }

    private static void clear(FileStream stream) {
        stream.atEnd = false;
        stream.failed = false;
    }

    private static long seek(Call call, long offset, int whence) {
        return Math.min(0, call.orErrno(Streams.argument(call, 0).seek(offset, whence)));
    }

    private static long setBuffering(Call call, long buffer, int mode) {
        FileStream stream = Streams.argument(call, 0);
        if (mode < 0 || mode > 2) {
            return EOF;
        }
        stream.setBuffering(FileStream.Buffering.values()[mode]);
        stream.ownBuffer = buffer;
        return 0;
    }
}

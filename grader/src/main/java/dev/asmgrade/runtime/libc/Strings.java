package dev.asmgrade.runtime.libc;

import static dev.asmgrade.runtime.Definition.action;
import static dev.asmgrade.runtime.Definition.leaf;

import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.Definition;
import dev.asmgrade.runtime.Step;
import dev.asmgrade.runtime.kernel.Errno;
import org.jspecify.annotations.Nullable;

/** {@code string.h} and {@code strings.h}. No function reads further than it must, so a bounded one may meet a guard. */
public final class Strings {
    private static final String COPY = "(void *to, const void *from, size_t size)";
    private static final String TWO = "(const char *a, const char *b)";
    private static final String TWO_BOUNDED = "(const char *a, const char *b, size_t size)";
    private static final String TO_FROM = "(char *to, const char *from)";
    private static final String TO_FROM_BOUNDED = "(char *to, const char *from, size_t size)";

    private Strings() {}

    static @Nullable Definition find(String name) {
        return switch (name) {
            case "memcpy", "memmove" -> leaf("void *" + name + COPY, Strings::move);
            case "mempcpy" -> leaf("void *mempcpy" + COPY, call -> move(call) + call.argument(2));
            case "bcopy" ->
                action(
                        "void bcopy(const void *from, void *to, size_t size)",
                        call -> call.copy(call.argument(1), call.argument(0), call.argument(2)));
            case "memset" ->
                leaf("void *memset(void *to, unsigned char c, size_t size)", call -> {
                    call.fill(call.argument(0), call.argument(2), call.intArgument(1));
                    return call.argument(0);
                });
            case "bzero", "explicit_bzero" ->
                action("void bzero(void *to, size_t size)", call -> call.fill(call.argument(0), call.argument(1), 0));
            case "memcmp", "bcmp", "__memcmpeq" ->
                leaf(
                        "int memcmp(const void *a, const void *b, size_t size)",
                        call -> compareBytes(call, call.argument(0), call.argument(1), call.argument(2)));
            case "memchr" ->
                leaf(
                        "void *memchr(const void *data, unsigned char c, size_t size)",
                        call -> search(call, call.argument(2)));
            case "rawmemchr" -> leaf("void *rawmemchr(const void *data, unsigned char c)", call -> search(call, -1));
            case "memrchr" ->
                leaf(
                        "void *memrchr(const void *data, unsigned char c, size_t size)",
                        call -> within(
                                call,
                                call.text(call.argument(0), call.argument(2)).lastIndexOf(call.intArgument(1))));
            case "memmem" ->
                leaf("void *memmem(const void *data, size_t size, const void *part, size_t length)", call -> {
                    String part = call.text(call.argument(2), call.argument(3));
                    call.chargeBulk(call.argument(1) * (part.length() / 64));
                    return within(
                            call, call.text(call.argument(0), call.argument(1)).indexOf(part));
                });
            case "memccpy" ->
                leaf("void *memccpy(void *to, const void *from, unsigned char c, size_t size)", Strings::copyThrough);
            case "strxfrm", "strlcpy" -> leaf("size_t " + name + TO_FROM_BOUNDED, Strings::copyCut);
            case "strlen" -> leaf("size_t strlen(const char *text)", call -> call.length(call.argument(0), -1));
            case "strnlen" ->
                leaf(
                        "size_t strnlen(const char *text, size_t size)",
                        call -> call.length(call.argument(0), call.argument(1)));
            case "strcpy", "stpcpy" -> leaf("char *" + name + TO_FROM, call -> copy(call, name.equals("stpcpy")));
            case "strncpy", "stpncpy" ->
                leaf("char *" + name + TO_FROM_BOUNDED, call -> copyPadded(call, name.equals("stpncpy")));
            case "strcat" -> leaf("char *strcat" + TO_FROM, call -> append(call, -1));
            case "strncat" -> leaf("char *strncat" + TO_FROM_BOUNDED, call -> append(call, call.argument(2)));
            case "strcmp", "strcoll" -> leaf("int " + name + TWO, call -> compare(call, -1, false));
            case "strncmp" -> leaf("int strncmp" + TWO_BOUNDED, call -> compare(call, call.argument(2), false));
            case "strcasecmp" -> leaf("int strcasecmp" + TWO, call -> compare(call, -1, true));
            case "strncasecmp" -> leaf("int strncasecmp" + TWO_BOUNDED, call -> compare(call, call.argument(2), true));
            case "strchr", "index", "strchrnul" ->
                leaf(
                        "char *" + name + "(const char *text, unsigned char c)",
                        call -> findByte(call, name.equals("strchrnul")));
            case "strrchr", "rindex" ->
                leaf(
                        "char *strrchr(const char *text, unsigned char c)",
                        call -> within(call, (call.stringArgument(0) + '\0').lastIndexOf(call.intArgument(1))));
            case "strstr", "strcasestr" ->
                leaf(
                        "char *" + name + "(const char *text, const char *part)",
                        call -> findPart(call, name.equals("strcasestr")));
            case "strspn", "strcspn" ->
                leaf(
                        "size_t " + name + "(const char *text, const char *set)",
                        call -> span(call, call.argument(0), name.equals("strspn")) - call.argument(0));
            case "strpbrk" ->
                leaf("char *strpbrk(const char *text, const char *set)", call -> {
                    long found = span(call, call.argument(0), false);
                    return byteAt(call, found) == 0 ? 0 : found;
                });
            case "strtok" -> leaf("char *strtok(char *text, const char *set)", Strings::strtok);
            case "strtok_r" -> leaf("char *strtok_r(char *text, const char *set, char **next)", Strings::strtokR);
            case "strsep" -> leaf("char *strsep(char **next, const char *set)", Strings::strsep);
            case "strdup", "__strdup" ->
                Definition.of(
                        "char *strdup(const char *text)",
                        call -> Allocation.duplicate(call, call.stringArgument(0), Step.Return::new));
            case "strndup" ->
                Definition.of("char *strndup(const char *text, size_t size)", call -> {
                    long text = call.argument(0);
                    return Allocation.duplicate(
                            call, call.text(text, call.length(text, call.argument(1))), Step.Return::new);
                });
            case "strerror" ->
                leaf("char *strerror(int errno)", call -> {
                    long text = call.state().data().addressOf(LibcGlobal.ERROR_TEXT);
                    call.writeString(text, Errno.message(call.intArgument(0)));
                    return text;
                });
            case "ffs", "ffsl", "ffsll" ->
                leaf(
                        "int ffs(" + (name.equals("ffs") ? "int" : "long ".repeat(name.length() - 3)) + " bits)",
                        call -> (Long.numberOfTrailingZeros(call.argument(0)) + 1) % (Long.SIZE + 1));
            default -> null;
        };
    }

    private static int byteAt(Call call, long address) {
        return (int) call.memory().read(address, 1);
    }

    /** The address of an index in the first argument; null for -1. */
    private static long within(Call call, long index) {
        return index < 0 ? 0 : call.argument(0) + index;
    }

    private static long move(Call call) {
        long to = call.argument(0);
        call.copy(to, call.argument(1), call.argument(2));
        return to;
    }

    /** As {@code memcmp}: the difference of the first bytes that differ. */
    private static int compareBytes(Call call, long a, long b, long size) {
        long index = call.memory().commonPrefix(a, b, size, -1);
        int difference = 0;
        for (; index != size && difference == 0; index++) {
            difference = byteAt(call, a + index) - byteAt(call, b + index);
        }
        call.chargeScan(index);
        return difference;
    }

    private static long compare(Call call, long limit, boolean foldCase) {
        long a = call.argument(0);
        long b = call.argument(1);
        long index = call.memory().commonPrefix(a, b, limit, 0);
        int difference = 0;
        for (int last = 1; index != limit && difference == 0 && last != 0; index++) {
            last = byteAt(call, a + index);
            int other = byteAt(call, b + index);
            difference = foldCase ? Ctype.toLower(last) - Ctype.toLower(other) : last - other;
        }
        call.chargeScan(index);
        return difference;
    }

    private static long search(Call call, long size) {
        long limit = size < 0 ? Long.MAX_VALUE : size;
        long index = call.memory().indexOf(call.argument(0), (byte) call.argument(1), limit);
        call.chargeBulk(index);
        return within(call, index == limit ? -1 : index);
    }

    private static long copy(Call call, boolean answerEnd) {
        long length = call.length(call.argument(1), -1);
        call.copy(call.argument(0), call.argument(1), length + 1);
        return within(call, answerEnd ? length : 0);
    }

    private static long copyPadded(Call call, boolean answerEnd) {
        long length = call.length(call.argument(1), call.argument(2));
        call.copy(call.argument(0), call.argument(1), length);
        call.fill(call.argument(0) + length, call.argument(2) - length, 0);
        return within(call, answerEnd ? length : 0);
    }

    private static long copyThrough(Call call) {
        long size = call.argument(3) < 0 ? Long.MAX_VALUE : call.argument(3);
        long index = call.memory().indexOf(call.argument(1), (byte) call.argument(2), size);
        call.copy(call.argument(0), call.argument(1), index == size ? size : index + 1);
        return within(call, index == size ? -1 : index + 1);
    }

    private static long copyCut(Call call) {
        String text = call.stringArgument(1);
        call.writeCut(call.argument(0), call.argument(2), text);
        return text.length();
    }

    private static long append(Call call, long limit) {
        long end = call.argument(0) + call.length(call.argument(0), -1);
        long length = call.length(call.argument(1), limit);
        call.copy(end, call.argument(1), length);
        call.memory().write(end + length, 1, 0);
        return call.argument(0);
    }

    private static long findByte(Call call, boolean orEnd) {
        long start = call.argument(0);
        int wanted = call.intArgument(1);
        long at = start + call.memory().commonPrefix(start, start, -1, wanted);
        int found = byteAt(call, at);
        while (found != wanted && found != 0) {
            found = byteAt(call, ++at);
        }
        call.chargeScan(at - start);
        return found == wanted || orEnd ? at : 0;
    }

    private static long findPart(Call call, boolean foldCase) {
        String part = call.stringArgument(1);
        long text = call.argument(0);
        long skipped = foldCase || part.isEmpty() ? 0 : call.memory().commonPrefix(text, text, -1, part.charAt(0));
        call.chargeScan(skipped);
        for (long start = text + skipped; ; start++) {
            int matched = 0;
            int last = 1;
            for (; matched < part.length(); matched++) {
                last = byteAt(call, start + matched);
                int wanted = part.charAt(matched);
                if (foldCase ? Ctype.toLower(last) != Ctype.toLower(wanted) : last != wanted) {
                    break;
                }
            }
            call.chargeScan(matched + (start % 8 == 0 ? 8 : 0));
            if (matched == part.length() || last == 0) {
                return last == 0 ? 0 : start;
            }
        }
    }

    /** Where a run of bytes that are, or are not, in the set of the second argument ends. */
    private static long span(Call call, long start, boolean inSet) {
        String set = call.stringArgument(1);
        long at = start;
        for (int next = byteAt(call, at); next != 0 && (set.indexOf(next) >= 0) == inSet; ) {
            next = byteAt(call, ++at);
        }
        call.chargeScan((at - start) * (1 + set.length() / 64));
        return at;
    }

    /** Ends the token that starts at an address, and gives where the next search starts. */
    private static long cut(Call call, long token) {
        long end = span(call, token, false);
        if (byteAt(call, end) == 0) {
            return end;
        }
        call.memory().write(end, 1, 0);
        return end + 1;
    }

    private static long strtok(Call call) {
        LibcState state = call.state().libc();
        long token = span(call, call.argument(0) != 0 ? call.argument(0) : state.nextToken, true);
        state.nextToken = cut(call, token);
        return state.nextToken == token ? 0 : token;
    }

    private static long strtokR(Call call) {
        long token = span(call, call.argument(0) != 0 ? call.argument(0) : call.readWord(call.argument(2)), true);
        long next = cut(call, token);
        call.writeWord(call.argument(2), next);
        return next == token ? 0 : token;
    }

    private static long strsep(Call call) {
        long token = call.readWord(call.argument(0));
        if (token != 0) {
            boolean isLast = byteAt(call, span(call, token, false)) == 0;
            call.writeWord(call.argument(0), isLast ? 0 : cut(call, token));
        }
        return token;
    }
}

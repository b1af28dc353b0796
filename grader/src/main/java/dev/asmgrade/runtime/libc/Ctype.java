package dev.asmgrade.runtime.libc;

import dev.asmgrade.runtime.Definition;
import dev.asmgrade.runtime.LibraryData;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ctype.h}, whose macros index tables and whose functions answer with the table's bit. */
public final class Ctype {
    /** In the order of their bits, which glibc keeps with the two bytes swapped. */
    private static final List<String> CLASSES = List.of(
            "isupper",
            "islower",
            "isalpha",
            "isdigit",
            "isxdigit",
            "isspace",
            "isprint",
            "isgraph",
            "isblank",
            "iscntrl",
            "ispunct",
            "isalnum");

    private Ctype() {}

    static @Nullable Definition find(String name) {
        int index = CLASSES.indexOf(name);
        if (index >= 0) {
            return Definition.leaf("int " + name + "(int c)", call -> classes(call.intArgument(0)) & bit(index));
        }
        return switch (name) {
            case "tolower" -> Definition.leaf("int tolower(int c)", call -> toLower(unsigned(call.intArgument(0))));
            case "toupper" -> Definition.leaf("int toupper(int c)", call -> toUpper(unsigned(call.intArgument(0))));
            case "isascii" -> Definition.leaf("int isascii(int c)", call -> (call.argument(0) & ~0x7f) == 0 ? 1 : 0);
            case "toascii" -> Definition.leaf("int toascii(int c)", call -> call.argument(0) & 0x7f);
            case "__ctype_b_loc" -> table(LibcGlobal.CHARACTER_CLASSES);
            case "__ctype_tolower_loc" -> table(LibcGlobal.TO_LOWER);
            case "__ctype_toupper_loc" -> table(LibcGlobal.TO_UPPER);
            default -> null;
        };
    }

    private static Definition table(LibcGlobal table) {
        return Definition.leaf("void **table(void)", call -> call.state().data().addressOf(table));
    }

    static void fillTable(LibraryData data, LibcGlobal table, long address) {
        int size = table == LibcGlobal.CHARACTER_CLASSES ? 2 : 4;
        long zero = address + 16 + 128L * size;
        data.writeWords(address, zero);
        for (int c = -128; c < 256; c++) {
            int entry =
                    size == 2 ? classes(c) : table == LibcGlobal.TO_LOWER ? toLower(unsigned(c)) : toUpper(unsigned(c));
            data.machine().cpu().memory().write(zero + (long) c * size, size, entry);
        }
    }

    /** glibc maps a negative {@code char}, other than EOF, to its unsigned value. */
    private static int unsigned(int c) {
        return c >= -128 && c < -1 ? c + 256 : c;
    }

    private static int bit(int index) {
        return 1 << (index ^ 8);
    }

    private static int classes(int c) {
        boolean upper = c != toLower(c);
        boolean lower = c != toUpper(c);
        boolean alphanumeric = digit(c) < 36;
        boolean graphic = c > ' ' && c < 0x7f;
        boolean[] has = {
            upper,
            lower,
            upper || lower,
            isDigit(c),
            digit(c) < 16,
            isSpace(c),
            graphic || c == ' ',
            graphic,
            c == ' ' || c == '\t',
            (c >= 0 && c < ' ') || c == 0x7f,
            graphic && !alphanumeric,
            alphanumeric
        };
        int bits = 0;
        for (int i = 0; i < has.length; i++) {
            bits |= has[i] ? bit(i) : 0;
        }
        return bits;
    }

    public static boolean isSpace(int c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    /** A digit's value in any base up to 36; 36 for anything else. */
    static int digit(int c) {
        int lower = toLower(c);
        return isDigit(c) ? c - '0' : lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : 36;
    }

    static int toLower(int c) {
        return c >= 'A' && c <= 'Z' ? c + 'a' - 'A' : c;
    }

    private static int toUpper(int c) {
        return c >= 'a' && c <= 'z' ? c + 'A' - 'a' : c;
    }
}

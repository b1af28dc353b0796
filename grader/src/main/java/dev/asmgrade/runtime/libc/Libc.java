package dev.asmgrade.runtime.libc;

import dev.asmgrade.runtime.Export;
import dev.asmgrade.source.Arch;
import org.jspecify.annotations.Nullable;

/** The index of the headers, the most used first. */
public final class Libc {
    private Libc() {}

    public static @Nullable Export find(String symbol, Arch arch) {
        String name = plain(symbol);
        Export export = Allocation.find(name);
        export = export != null ? export : Formatted.find(name);
        export = export != null ? export : Stdio.find(name);
        export = export != null ? export : Lifecycle.find(name);
        export = export != null ? export : Strings.find(name);
        export = export != null ? export : LibcGlobal.find(name);
        export = export != null ? export : Stdlib.find(name);
        export = export != null ? export : Randoms.find(name);
        export = export != null ? export : Ctype.find(name);
        export = export != null ? export : Setjmp.find(name);
        export = export != null ? export : Unistd.find(name);
        export = export != null ? export : Libgcc.find(name, arch);
        export = export != null ? export : Time.find(name);
        return export != null ? export : Maths.find(name, arch);
    }

    /** The function that one of glibc's other spellings stands for. */
    private static String plain(String symbol) {
        return switch (symbol) {
            case "__isoc99_scanf",
                    "__isoc99_fscanf",
                    "__isoc99_sscanf",
                    "__isoc99_vscanf",
                    "__isoc99_vfscanf",
                    "__isoc99_vsscanf" -> symbol.substring("__isoc99_".length());
            case "__memcpy_chk",
                    "__memmove_chk",
                    "__mempcpy_chk",
                    "__memset_chk",
                    "__strcpy_chk",
                    "__stpcpy_chk",
                    "__strncpy_chk",
                    "__stpncpy_chk",
                    "__strcat_chk",
                    "__strncat_chk",
                    "__read_chk",
                    "__gets_chk",
                    "__longjmp_chk",
                    "__explicit_bzero_chk" -> symbol.substring(2, symbol.length() - "_chk".length());
            case "getc_unlocked",
                    "getchar_unlocked",
                    "fgetc_unlocked",
                    "putc_unlocked",
                    "putchar_unlocked",
                    "fputc_unlocked",
                    "fputs_unlocked",
                    "fgets_unlocked",
                    "fread_unlocked",
                    "fwrite_unlocked",
                    "fflush_unlocked",
                    "feof_unlocked",
                    "ferror_unlocked" -> symbol.substring(0, symbol.indexOf('_'));
            case "htonl", "ntohl" -> "__bswapsi2";
            case "fopen64", "freopen64", "tmpfile64", "open64", "openat64", "creat64" ->
                symbol.substring(0, symbol.length() - 2);
            default -> symbol;
        };
    }
}

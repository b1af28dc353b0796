package dev.asmgrade.abi;

import dev.asmgrade.source.Arch;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The types of the language and of the standard headers, on Linux. */
final class BuiltinTypes {
    static final Set<String> KEYWORDS =
            Set.of("void", "char", "short", "int", "long", "float", "double", "signed", "unsigned");

    private BuiltinTypes() {}

    /** The type that keywords such as {@code unsigned long} spell. */
    static CType ofKeywords(List<String> words, Arch arch) {
        String spelling = String.join(" ", words);
        int longs = Collections.frequency(words, "long");
        if (words.contains("void")) {
            return CType.VOID;
        } else if (words.contains("float")) {
            return new CType.Floating(spelling, 4, 4);
        } else if (words.contains("double") && longs == 0) {
            return new CType.Floating(spelling, 8, arch.wordSize());
        } else if (words.contains("double")) {
            return arch == Arch.X86_64 ? new CType.Floating(spelling, 16, 16) : new CType.Floating(spelling, 12, 4);
        }
        int size = words.contains("char")
                ? 1
                : words.contains("short") ? 2 : longs == 0 ? 4 : longs == 1 ? arch.wordSize() : 8;
        return CType.Int.of(spelling, size, !words.contains("unsigned"), arch);
    }

    static @Nullable CType named(String name, Arch arch) {
        boolean signed = !name.startsWith("u");
        return switch (name) {
            case "bool", "_Bool" -> CType.Int.of("bool", 1, false, arch);
            case "char16_t", "char32_t" -> CType.Int.of(name, name.equals("char16_t") ? 2 : 4, false, arch);
            case "int8_t", "uint8_t", "int_fast8_t", "uint_fast8_t", "int_least8_t", "uint_least8_t" ->
                CType.Int.of(name, 1, signed, arch);
            case "int16_t", "uint16_t", "int_least16_t", "uint_least16_t" -> CType.Int.of(name, 2, signed, arch);
            case "int32_t", "uint32_t", "int_least32_t", "uint_least32_t", "wchar_t", "pid_t", "mode_t" ->
                CType.Int.of(name, 4, signed, arch);
            case "int64_t",
                    "uint64_t",
                    "int_least64_t",
                    "uint_least64_t",
                    "int_fast64_t",
                    "uint_fast64_t",
                    "intmax_t",
                    "uintmax_t" -> CType.Int.of(name, 8, signed, arch);
            case "int_fast16_t",
                    "uint_fast16_t",
                    "int_fast32_t",
                    "uint_fast32_t",
                    "ssize_t",
                    "ptrdiff_t",
                    "intptr_t",
                    "uintptr_t",
                    "off_t",
                    "time_t",
                    "clock_t" -> CType.Int.of(name, arch.wordSize(), signed, arch);
            case "size_t", "align_val_t" -> CType.Int.of(name, arch.wordSize(), false, arch);
            case "va_list" -> new CType.Pointer(CType.VOID, arch.wordSize(), false);
            case "FILE", "nothrow_t" -> new Struct(name);
            default -> null;
        };
    }
}

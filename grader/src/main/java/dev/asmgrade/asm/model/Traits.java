package dev.asmgrade.asm.model;

import org.jspecify.annotations.Nullable;

/**
 * How a section is loaded.
 *
 * @param loaded false for debug information and notes, which are read but take no part in the program
 * @param zeroed whether it holds only zeros, as {@code .bss} does
 */
public record Traits(boolean loaded, boolean writable, boolean executable, boolean zeroed) {
    /** What ELF gives a section of this name; null for a name that it does not know. */
    public static @Nullable Traits standard(String name) {
        int dot = name.indexOf('.', 1);
        return switch (dot < 0 ? name : name.substring(0, dot)) {
            case ".text", ".init", ".fini" -> new Traits(true, false, true, false);
            case ".data",
                    ".data1",
                    ".ldata",
                    ".tdata",
                    ".init_array",
                    ".fini_array",
                    ".preinit_array",
                    ".ctors",
                    ".dtors" -> new Traits(true, true, false, false);
            case ".rodata", ".rodata1", ".lrodata" -> new Traits(true, false, false, false);
            case ".bss", ".lbss", ".tbss" -> new Traits(true, true, false, true);
            case ".note", ".comment" -> new Traits(false, false, false, false);
            default -> null;
        };
    }
}

package dev.asmgrade.asm.model;

import dev.asmgrade.image.Symbol;
import dev.asmgrade.source.Span;
import dev.asmgrade.x86.encode.Encoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an object file holds. Nothing in it changes once it is made. Sections and symbols are named by index. */
public record ObjectCode(List<Piece> sections, List<Name> symbols, List<Frame> frames) {
    public static final ObjectCode EMPTY = new ObjectCode(List.of(), List.of(), List.of());
    public static final String GOT = "_GLOBAL_OFFSET_TABLE_";
    /** In place of a section or a symbol: the value is a plain number. */
    public static final int ABSOLUTE = -1;
    /** In place of a section: another listing or the library must define the symbol. */
    public static final int UNDEFINED = -2;

    /**
     * This listing's part of a section.
     *
     * @param group the COMDAT group, or empty
     * @param bytes the start of the contents; the rest is zero
     * @param offsets where each of {@code lines} starts
     */
    public record Piece(
            String name,
            String group,
            Traits traits,
            long alignment,
            long size,
            byte[] bytes,
            List<Relocation> relocations,
            int[] offsets,
            Span[] lines) {}

    /**
     * A symbol.
     *
     * @param jumpedTo whether the listing jumps to it, as it would not to a function
     * @param span its definition or, with none, its first use
     */
    public record Name(
            String name,
            int section,
            long value,
            long size,
            Symbol.Binding binding,
            boolean common,
            boolean jumpedTo,
            @Nullable Span span) {
        /** Whether a person chose the name, rather than a compiler or a macro. */
        public boolean isListed() {
            return !name.isEmpty() && !name.startsWith(".L") && !name.startsWith("..@");
        }
    }

    /** A symbol's address plus a constant. */
    public record Reference(int symbol, long addend) {}

    /** A field for the linker to fill. A relative one holds the distance from its own address. */
    public record Relocation(int offset, int size, Encoder.Reading reading, Via via, Reference target, Span span) {}

    /** A {@link FrameDescription} before it has addresses. */
    public record Frame(
            int section,
            long start,
            long end,
            Reference personality,
            boolean indirectPersonality,
            Reference lsda,
            byte[] initialInstructions,
            byte[] instructions,
            Span span) {}
}

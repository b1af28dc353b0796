package dev.asmgrade.image;

import dev.asmgrade.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * A label that the link kept.
 *
 * @param name as the listing spells it: mangled, or demangled in text from Compiler Explorer
 * @param size from {@code .size} or {@code .comm}, else 0
 */
public record Symbol(
        String name,
        long address,
        long size,
        Binding binding,
        Owner owner,
        @Nullable Span definition) {
    public enum Binding {
        GLOBAL,
        WEAK,
        LOCAL
    }
}

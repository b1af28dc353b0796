package dev.asmgrade.runtime;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.abi.Signature;
import dev.asmgrade.abi.SymbolNames;
import dev.asmgrade.cpu.Engine;
import dev.asmgrade.image.Image;
import dev.asmgrade.image.Section;
import dev.asmgrade.image.Symbol;
import dev.asmgrade.x86.Disassembly;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A linked image with its library and its engine: what the runs of one submission share. */
public record Program(Image image, Library library, Engine engine, Function<String, @Nullable Signature> signatures) {
    public static Program of(
            Image image,
            Library library,
            Set<Long> watched,
            Function<String, @Nullable Signature> signatures,
            Engine.Tier tier) {
        Set<Long> stops = new HashSet<>(watched);
        stops.addAll(library.stops(image));
        return new Program(image, library, new Engine(image, stops, tier), signatures);
    }

    /** The symbol at a function's entry, as the listing or the library spells it. */
    public String symbolAt(long address) {
        Symbol symbol = image.symbolBefore(address);
        return symbol != null ? symbol.name() : library.symbolAt(address);
    }

    /** A function's name for a message, in backquotes. */
    public String nameAt(long address) {
        String symbol = symbolAt(address);
        return symbol.isEmpty()
                ? "the code at 0x" + Long.toHexString(address)
                : "`" + SymbolNames.sourceName(symbol) + "`";
    }

    /** The instruction at an address in a listing. */
    public Disassembly instructionAt(long address) {
        Section section = requireNonNull(image.sectionAt(address));
        return Disassembly.of(image.arch(), section.bytes(), (int) (address - section.address()), address);
    }
}

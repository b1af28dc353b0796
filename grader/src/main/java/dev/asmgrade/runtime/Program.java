package dev.asmgrade.runtime;

import dev.asmgrade.abi.Signature;
import dev.asmgrade.cpu.Engine;
import dev.asmgrade.image.Image;
import dev.asmgrade.image.Symbol;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** A linked image with its library and its engine: what the runs of one submission share. */
public record Program(Image image, Library library, Engine engine, Set<Long> watched, Map<String, Signature> declared) {
    public static Program of(
            Image image, Library library, Set<Long> watched, Map<String, Signature> declared, Engine.Tier tier) {
        Set<Long> stops = new HashSet<>(watched);
        stops.addAll(library.stops(image));
        return new Program(image, library, new Engine(image, stops, tier), stops, declared);
    }

    /** The symbol at a function's entry, as the listing or the library spells it. */
    public String symbolAt(long address) {
        Symbol symbol = image.symbolBefore(address);
        return symbol != null ? symbol.name() : library.symbolAt(address);
    }
}

package dev.asmgrade.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.asmgrade.abi.Demangler;
import dev.asmgrade.abi.SymbolNames;
import dev.asmgrade.runtime.Library;
import dev.asmgrade.source.Arch;
import java.util.List;

/** Any symbol is read or left as it is, and looking it up in the library never throws. */
public final class DemanglerFuzzer {
    private DemanglerFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, ISO_8859_1);
        for (String symbol : List.of("_Z" + text, text)) {
            if (Demangler.demangle(symbol).isEmpty() && !symbol.isEmpty()) {
                throw new AssertionError("a name is lost");
            }
            SymbolNames.sourceName(symbol);
            new Library(Arch.X86_64).resolve(symbol);
        }
    }
}

package dev.asmgrade.fuzz;

import dev.asmgrade.source.Dialect;

/** A Jazzer target: no text may make the assembler or the linker throw. */
public final class GasFuzzer {
    private GasFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Assembling.run(input, input.length % 4 == 0 ? Dialect.INTEL : Dialect.ATT);
    }
}

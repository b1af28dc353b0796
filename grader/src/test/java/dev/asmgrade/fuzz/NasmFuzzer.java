package dev.asmgrade.fuzz;

import dev.asmgrade.source.Dialect;

/** A Jazzer target: no text may make the assembler or the linker throw. */
public final class NasmFuzzer {
    private NasmFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Assembling.run(input, Dialect.NASM);
    }
}

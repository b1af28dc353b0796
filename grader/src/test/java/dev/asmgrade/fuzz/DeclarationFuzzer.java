package dev.asmgrade.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.asmgrade.exercise.Yaml;
import dev.asmgrade.exercise.YamlReader;
import dev.asmgrade.source.Arch;

/** Any text as {@code declare}, with a call that lays its function {@code f} out. */
public final class DeclarationFuzzer {
    private static final Yaml.Mapping CASE =
            YamlReader.read("{call: f, args: [_]}").mapping();

    private DeclarationFuzzer() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        for (Arch arch : Arch.values()) {
            ExerciseFuzzer.read(
                    Yaml.Mapping.EMPTY
                            .with("arch", Yaml.plain(arch.id()))
                            .with("declare", Yaml.plain(new String(bytes, ISO_8859_1))),
                    CASE);
        }
    }
}

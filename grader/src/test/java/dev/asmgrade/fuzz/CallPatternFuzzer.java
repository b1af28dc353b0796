package dev.asmgrade.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.asmgrade.exercise.Yaml;

/** Any lines as {@code calls}. */
public final class CallPatternFuzzer {
    private CallPatternFuzzer() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        Yaml calls = new Yaml.Sequence(
                new String(bytes, ISO_8859_1)
                        .lines()
                        .limit(8)
                        .<Yaml>map(Yaml::plain)
                        .toList(),
                0);
        ExerciseFuzzer.read(
                Yaml.Mapping.EMPTY, Yaml.Mapping.EMPTY.with("expect", Yaml.Mapping.EMPTY.with("calls", calls)));
    }
}

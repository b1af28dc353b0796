package dev.asmgrade.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.exercise.ExerciseException;
import dev.asmgrade.exercise.ExerciseReader;
import dev.asmgrade.exercise.Yaml;
import dev.asmgrade.exercise.YamlReader;
import dev.asmgrade.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** Any text is read as an exercise, or refused in words. */
public final class ExerciseFuzzer {
    private ExerciseFuzzer() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        readOrRefuse(() -> YamlReader.read(new String(bytes, UTF_8)).mapping());
    }

    static void read(Yaml.Mapping top, Yaml.Mapping test) {
        readOrRefuse(() -> top.with("listing", Yaml.plain("f.s")).with("cases", new Yaml.Sequence(List.of(test), 0)));
    }

    private static void readOrRefuse(Supplier<Yaml.Mapping> document) {
        try {
            ExerciseReader.read(Path.of("no-such-folder"), new SourceFile("exercise.yaml", ""), document.get());
        } catch (ExerciseException refusal) {
            assertThat(refusal.getMessage()).isNotBlank();
        }
    }
}

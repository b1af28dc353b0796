package dev.asmgrade.fuzz;

import dev.asmgrade.exercise.ExerciseException;
import dev.asmgrade.exercise.ExerciseReader;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import java.util.List;
import java.nio.file.Path;
import dev.asmgrade.source.SourceFile;
import java.util.function.Supplier;
import static java.nio.charset.StandardCharsets.UTF_8;
import dev.asmgrade.exercise.Yaml;
import dev.asmgrade.exercise.YamlReader;
import static org.assertj.core.api.Assertions.assertThat;

/** Jazzer targets for an exercise's own little languages. Each must read its text, or refuse it in words. */
public final class ExerciseFuzzer {
    private ExerciseFuzzer() {}

    public static final class Declarations {
        private Declarations() {}

        public static void fuzzerTestOneInput(byte[] bytes) {
            String text = new String(bytes, ISO_8859_1);
            for (String arch : List.of("x86-64", "i386")) {
                read(Yaml.Mapping.EMPTY.with("arch", Yaml.plain(arch)).with("declare", Yaml.plain(text)), Yaml.Mapping.EMPTY.with("call", Yaml.plain("f")).with("args", YamlReader.read("[_]")));
            }
        }
    }

    public static final class CallPatterns {
        private CallPatterns() {}

        public static void fuzzerTestOneInput(byte[] bytes) {
            Yaml calls = new Yaml.Sequence(new String(bytes, ISO_8859_1).lines().limit(8).<Yaml>map(Yaml::plain).toList(), 0);
            read(Yaml.Mapping.EMPTY, Yaml.Mapping.EMPTY.with("expect", Yaml.Mapping.EMPTY.with("calls", calls)));
        }
    }

    public static final class Documents {
        private Documents() {}

        public static void fuzzerTestOneInput(byte[] bytes) {
            refusedOrRead(() -> YamlReader.read(new String(bytes, UTF_8)).mapping());
        }
    }

    private static void read(Yaml.Mapping top, Yaml.Mapping test) {
        refusedOrRead(() -> top.with("listing", Yaml.plain("f.s")).with("cases", new Yaml.Sequence(List.of(test), 0)));
    }

    private static void refusedOrRead(Supplier<Yaml.Mapping> document) {
        try {
            ExerciseReader.read(Path.of("no-such-folder"), new SourceFile("exercise.yaml", ""), document.get());
        } catch (ExerciseException refusal) {
            assertThat(refusal.getMessage()).isNotBlank();
        }
    }
}

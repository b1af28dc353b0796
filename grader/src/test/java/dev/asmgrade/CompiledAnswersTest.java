package dev.asmgrade;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * The bundled exercises accept right answers that nobody wrote for them: what compilers make of each
 * solution/reference.c or .cpp. {@code GCC16} is the prefix of one more compiler.
 */
@Tag("toolchain")
class CompiledAnswersTest {
    private static final Path EXERCISES = Desk.PROJECT.resolve("exercises");

    @TempDir
    Path scratch;

    @TestFactory
    Stream<DynamicTest> getFullMarks() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.walk(EXERCISES)) {
            for (Path source : files.filter(
                            file -> file.endsWith("solution/reference.c") || file.endsWith("solution/reference.cpp"))
                    .sorted()
                    .toList()) {
                Path exercise = source.getParent().getParent();
                for (String compiler : compilers(source.toString().endsWith(".cpp"))) {
                    tests.add(dynamicTest(
                            EXERCISES.relativize(exercise) + " " + compiler, () -> grade(exercise, source, compiler)));
                }
            }
        }
        assertThat(tests).isNotEmpty();
        return tests.stream();
    }

    private static List<String> compilers(boolean cxx) {
        String gcc = cxx ? "g++" : "gcc";
        List<String> compilers = new ArrayList<>(List.of(gcc, cxx ? "clang++ -std=c++17" : "clang"));
        String newest = System.getenv("GCC16");
        if (newest != null) {
            compilers.add(newest + gcc);
        }
        return compilers.stream()
                .flatMap(compiler -> Stream.of(compiler + " -O0", compiler + " -O2"))
                .toList();
    }

    private void grade(Path exercise, Path source, String compiler) throws IOException {
        Desk desk = new Desk(Files.createTempDirectory(scratch, "exercise"));
        new Desk(exercise).tree("").forEach((name, bytes) -> desk.write(name, bytes.getBytes(ISO_8859_1)));
        String yaml = desk.read("exercise.yaml");
        // No compiler writes NASM, and the cases are the same in any dialect.
        desk.write("exercise.yaml", yaml.replaceFirst("(?m)^dialect: nasm$", ""));
        new Shell(desk.folder(), Map.of())
                .must(compiler + (yaml.contains("arch: i386") ? " -m32" : "")
                        + (yaml.contains("dialect: intel") ? " -masm=intel" : "")
                        + " -w -S -o compiled.s solution/" + source.getFileName());

        Desk.Outcome outcome = desk.run("check", "--show-hidden", ".", "compiled.s");

        assertThat(outcome.status()).as(outcome.out() + outcome.err()).isZero();
        assertThat(outcome.out()).doesNotContain("warning[");
    }
}

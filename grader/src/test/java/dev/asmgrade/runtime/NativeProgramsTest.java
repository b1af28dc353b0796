package dev.asmgrade.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.asmgrade.abi.Demangler;
import dev.asmgrade.source.Arch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The programs beside this test do here what they do natively. {@code GCC16} is the prefix of one more compiler. */
@Tag("toolchain")
class NativeProgramsTest {
    private static final Path PROGRAMS = Path.of("src/test/resources/dev/asmgrade/runtime/programs");

    @TempDir
    Path folder;

    private record Output(String stdout, int status) {}

    @TestFactory
    Stream<DynamicTest> behaveAsTheyDoNatively() throws IOException {
        List<Path> sources;
        try (Stream<Path> files = Files.list(PROGRAMS.toAbsolutePath())) {
            sources = files.filter(file -> !file.toString().endsWith(".stdin"))
                    .sorted()
                    .toList();
        }
        return sources.stream()
                .flatMap(source -> compilers(source.toString().endsWith(".cpp")).stream()
                        .map(compiler ->
                                dynamicTest(source.getFileName() + " " + compiler, () -> compare(source, compiler))));
    }

    private static List<String> compilers(boolean cxx) {
        String gcc = cxx ? "g++" : "gcc";
        List<String> compilers = new ArrayList<>(List.of(
                gcc + " -O0 -m32",
                gcc + " -O2 -D_FORTIFY_SOURCE=2 -fstack-protector-strong",
                cxx ? "clang++ -O0 -std=c++17" : "clang -O2 -m32"));
        String newest = System.getenv("GCC16");
        if (newest != null) {
            compilers.add(newest + gcc + (cxx ? " -O1 -static-libstdc++ -static-libgcc" : " -O0"));
        }
        return compilers;
    }

    private void compare(Path source, String compiler) throws Exception {
        Path given = Path.of(source.toString().replaceFirst("\\.\\w+$", ".stdin"));
        String stdin = Files.exists(given) ? Files.readString(given) : "";
        succeed(compiler, "-w", "-S", source.toString(), "-o", "program.s");
        succeed(compiler, "-w", "program.s", "-o", "program", "-lm");
        Output expected = execute(List.of(folder.resolve("program").toString()), stdin);
        String listing = Files.readString(folder.resolve("program.s"));

        ProgramRun run = ProgramRun.of(listing, compiler.contains("-m32") ? Arch.I386 : Arch.X86_64, stdin);

        assertThat(run.messages()).isEmpty();
        assertThat(run.stdout().lines())
                .containsExactlyElementsOf(expected.stdout().lines().toList());
        assertThat(run.status()).hasValue(expected.status());
        demanglesAsCxxfilt(listing);
    }

    private void demanglesAsCxxfilt(String listing) throws Exception {
        List<String> symbols = Pattern.compile("\\b_Z\\w+")
                .matcher(listing)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        List<String> expected = execute(List.of("c++filt"), String.join("\n", symbols))
                .stdout()
                .lines()
                .toList();
        for (int i = 0; i < symbols.size(); i++) {
            // An older c++filt cannot read all that a newer compiler writes.
            if (!expected.get(i).equals(symbols.get(i))) {
                assertThat(Demangler.demangle(symbols.get(i)))
                        .as(symbols.get(i))
                        .isEqualTo(expected.get(i));
            }
        }
    }

    private void succeed(String compiler, String... arguments) throws Exception {
        List<String> command = Stream.concat(Stream.of(compiler.split(" ")), Stream.of(arguments))
                .toList();
        assertThat(execute(command, "").status()).as("%s", command).isZero();
    }

    private Output execute(List<String> command, String stdin) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(Files.writeString(folder.resolve("stdin"), stdin).toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("TZ", "UTC");
        Process process = builder.start();
        return new Output(new String(process.getInputStream().readAllBytes(), ISO_8859_1), process.waitFor());
    }
}

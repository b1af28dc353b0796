package dev.asmgrade.asm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.source.FileSet;
import dev.asmgrade.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What compilers write must assemble; GCC's output also has the bytes that {@code as} gives it. */
@Tag("toolchain")
class CompilerOutputTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "g++, X86_64, -O0 -g -fverbose-asm -fstack-protector-all",
        "g++, X86_64, -O3 -fPIC -masm=intel",
        "g++, I386, -O2 -g",
        "g++, I386, -Os -fno-pie -masm=intel",
        "clang++, X86_64, -O2 -g",
        "clang++, X86_64, -O0 -masm=intel",
        "clang++, I386, -O1 -g -masm=intel",
        "clang++, I386, -O3 -fno-pie"
    })
    void itAssembles(String compiler, Arch arch, String flags) throws IOException {
        Path source = ListingOracleTest.RESOURCES.resolve("sample.cpp").toAbsolutePath();
        List<String> command = new ArrayList<>(List.of(compiler, "-m" + arch.bits(), "-S", source.toString()));
        command.addAll(List.of(flags.split(" ")));
        assertThat(Toolchain.run(folder, command.toArray(String[]::new))).isEmpty();
        String text = Files.readString(folder.resolve("sample.s"));
        assertThat(Assembler.assemble(new SourceFile("sample.s", text), arch, null, FileSet.EMPTY)
                        .findings())
                .isEmpty();
        if (compiler.equals("g++")) {
            assertThat(Toolchain.compare(folder, text, arch, Dialect.ATT)).isEmpty();
        }
    }
}

package dev.asmgrade.asm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Whole listings through the real assemblers and ours: both refuse one, or both make the same bytes and references. In
 * a file of cases, each line is a listing of its own, with {@code ¶} for its line breaks. A {@code ~}
 * marks one on which we are known to differ.
 */
@Tag("toolchain")
class ListingOracleTest {
    static final Path RESOURCES = Path.of("src/test/resources/dev/asmgrade/asm");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"att-64.s,X86_64,ATT", "att-32.s,I386,ATT", "nasm-64.asm,X86_64,NASM", "nasm-32.asm,I386,NASM"})
    void listingsHaveTheRealBytes(String name, Arch arch, Dialect dialect) throws IOException {
        String text = Files.readString(RESOURCES.resolve(name));
        assertThat(Toolchain.assemble(folder, text, arch, dialect)).matches(Toolchain.Result::accepted);
        assertThat(Toolchain.compare(folder, text, arch, dialect)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "att-64,X86_64,ATT",
        "att-32,I386,ATT",
        "intel-64,X86_64,INTEL",
        "nasm-64,X86_64,NASM",
        "nasm-32,I386,NASM"
    })
    void casesAreTakenOrRefusedAlike(String name, Arch arch, Dialect dialect) throws IOException {
        Files.writeString(folder.resolve("seven.inc"), "nop\n");
        String head = switch (dialect) {
            case ATT -> ".text\n";
            case INTEL -> ".intel_syntax noprefix\n.text\n";
            case NASM -> "section .text\n";
        };
        List<String> cases = Files.readAllLines(RESOURCES.resolve(name + ".cases"));
        List<String> differences = new ArrayList<>();
        for (String line : cases) {
            String difference = Toolchain.compare(
                    folder,
                    head + line.substring(line.startsWith("~") ? 1 : 0).replace('¶', '\n') + "\n",
                    arch,
                    dialect);
            if (difference.isEmpty() == line.startsWith("~")) {
                differences.add(line + " => " + difference);
            }
        }
        assertThat(cases).isNotEmpty();
        assertThat(differences).isEmpty();
    }
}

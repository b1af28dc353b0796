package dev.asmgrade.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.runtime.cxx.CxxName;
import dev.asmgrade.runtime.kernel.SystemCalls;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the page on the library to the code. */
class LibraryPageTest {
    private static final Pattern NAME = Pattern.compile("`([\\w:]+)`");

    private final Library library = new Library(Arch.X86_64);

    /** The names in the last column of a section's table. */
    private static List<String> namesUnder(String heading) throws IOException {
        return Files.readAllLines(Path.of("../docs/library.md")).stream()
                .dropWhile(line -> !line.equals("## " + heading))
                .skip(1)
                .takeWhile(line -> !line.startsWith("## "))
                .filter(line -> line.startsWith("|"))
                .flatMap(line -> NAME.matcher(line.substring(line.lastIndexOf(" | ") + 1))
                        .results())
                .map(match -> match.group(1))
                .toList();
    }

    @Test
    void listsExactlyTheCFunctions() throws IOException {
        List<String> listed = namesUnder("C library");
        List<String> plain = library.names().stream()
                .filter(name -> (!name.startsWith("_") || listed.contains(name)) && library.isModelled(name))
                .filter(name -> listed.contains(name) || !listed.contains(name.replaceFirst("(f|l|64|_unlocked)$", "")))
                .toList();

        assertThat(listed).containsExactlyInAnyOrderElementsOf(plain);
    }

    @Test
    void listsOnlyCxxNamesThatHaveAModel() throws IOException {
        List<String> modelled = library.names().stream()
                .filter(library::isModelled)
                .map(name -> CxxName.isCxx(name) ? CxxName.of(name, Arch.X86_64).name() : name)
                .toList();

        assertThat(namesUnder("C++ library"))
                .isNotEmpty()
                .allSatisfy(name -> assertThat(modelled)
                        .anyMatch(model -> model.equals(name)
                                || model.startsWith(name + "::")
                                || model.equals("typeinfo for " + name)));
    }

    @Test
    void listsExactlyTheSystemCalls() throws IOException {
        Set<String> working = new HashSet<>();
        for (Arch arch : Arch.values()) {
            for (int number = 0; number < 500; number++) {
                String name = SystemCalls.name(arch, number);
                String call = arch == Arch.X86_64 ? "syscall" : "int $0x80";
                String listing =
                        ".globl _start\n_start: mov $" + number + ", %eax; " + call + "; mov $1, %eax; int $0x80\n";
                if (!name.isEmpty()
                        && ProgramRun.of(listing, arch, "").findings().stream()
                                .noneMatch(found -> found.kind() == Kind.UNSUPPORTED)) {
                    working.add(name);
                }
            }
        }

        assertThat(namesUnder("System calls")).containsExactlyInAnyOrderElementsOf(working);
    }

    @Test
    void namesRealGaps() throws IOException {
        assertThat(namesUnder("Not supported")).isNotEmpty().allSatisfy(name -> {
            assertThat(library.resolve(name)).isPresent();
            assertThat(library.isModelled(name)).isFalse();
        });
    }

    @ParameterizedTest
    @EnumSource(Arch.class)
    void everyRealExportResolves(Arch arch) {
        Library each = new Library(arch);

        assertThat(each.names()).allMatch(name -> each.resolve(name).isPresent());
    }
}

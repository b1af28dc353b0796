package dev.asmgrade.asm.gas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.asm.Assembler;
import dev.asmgrade.asm.Manual;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.source.FileSet;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.SourceFile;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class DirectiveNamesTest {
    @Test
    void theManualListsWhatIsBuilt() throws IOException {
        assertThat(Manual.words("GAS directives"))
                .filteredOn(word -> word.startsWith("."))
                .containsExactlyInAnyOrderElementsOf(DirectiveNames.all().stream()
                        .filter(name -> !DirectiveNames.IGNORED.contains(' ' + name + ' '))
                        .toList());
    }

    @Test
    void whatIsListedAsBuiltIsCarriedOut() {
        assertThat(DirectiveNames.all())
                .allSatisfy(name -> assertThat(
                                Assembler.assemble(new SourceFile("a.s", name), Arch.X86_64, Dialect.ATT, FileSet.EMPTY)
                                        .findings())
                        .noneMatch(finding -> finding.kind() == Kind.UNSUPPORTED));
    }
}

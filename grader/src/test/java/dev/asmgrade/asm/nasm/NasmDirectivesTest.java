package dev.asmgrade.asm.nasm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.asm.Manual;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class NasmDirectivesTest {
    @Test
    void theManualListsThemAll() throws IOException {
        assertThat(Manual.words("NASM directives")).containsExactlyInAnyOrderElementsOf(NasmDirectives.NAMES);
    }
}

package dev.asmgrade.asm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.runtime.ProgramRun;
import org.junit.jupiter.api.Test;

/** GCC 15 and later write data this way. */
class Base64Test {
    @Test
    void decodesTheBytes() {
        ProgramRun run = ProgramRun.main("mov $text, %edi; call puts; .data; text: .base64 \"aGk=\", \"IQA=\"");

        assertThat(run.stdout()).isEqualTo("hi!\n");
    }
}

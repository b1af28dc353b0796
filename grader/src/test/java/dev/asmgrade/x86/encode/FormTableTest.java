package dev.asmgrade.x86.encode;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class FormTableTest {
    @Test
    void theResourceIsWhatIcedGives() throws IOException {
        assertThat(Files.readAllLines(FormTableWriter.FILE))
                .as("run FormTableWriter to bring forms.txt up to date")
                .isEqualTo(FormTableWriter.table().lines().toList());
    }

    @Test
    void everyLineIsFoundByName() {
        assertThat(FormTable.names()).hasSizeGreaterThan(1500).allMatch(name -> FormTable.row(name) != null);
        assertThat(List.of("a", "movv", "zzz")).allMatch(name -> FormTable.row(name) == null);
    }
}

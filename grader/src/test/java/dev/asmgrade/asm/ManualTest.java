package dev.asmgrade.asm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.asm.model.Limit;
import dev.asmgrade.asm.model.Unit;
import dev.asmgrade.source.Kind;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ManualTest {
    @Test
    void everyLimitIsListed() throws IOException {
        String table =
                Manual.section("Limits").replaceAll("(?<=\\d),(?=\\d)", "").replace(" | ", " ");
        assertThat(Limit.values())
                .allSatisfy(limit -> assertThat(table)
                        .contains(limit.finding().message().replace("the listing needs more than", "|")));
        assertThat(table).contains("after " + Unit.MOST_FINDINGS + " errors");
    }

    @Test
    void everyListedDirectiveOfNasmsPreprocessorExists() throws IOException {
        assertThat(Manual.words("NASM data and preprocessor"))
                .filteredOn(word -> word.matches("%[a-z].*"))
                .isNotEmpty()
                .allSatisfy(directive -> assertThat(Listings.assemble(directive).findings())
                        .noneMatch(finding -> finding.kind() == Kind.UNSUPPORTED
                                || finding.message().contains("not a directive")));
    }
}

package dev.asmgrade.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
    @ParameterizedTest
    @CsvSource({"pritnf, printf", "mallocc, malloc", "PUTS, puts", "frobnicate,"})
    void suggestsOnlyNearNames(String word, String meant) {
        assertThat(Spelling.nearest(word, List.of("puts", "printf", "malloc"))).isEqualTo(Optional.ofNullable(meant));
    }
}

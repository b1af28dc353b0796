package dev.asmgrade.exercise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.asmgrade.Desk;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the JSON Schema and the reference to the reader. */
class SchemaTest {
    private static final Desk PROJECT = new Desk(Desk.PROJECT);
    private static final String TEXT = PROJECT.read("docs/exercise.schema.json");
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(TEXT);

    static Stream<Map.Entry<String, List<String>>> keys() {
        return Stream.of(
                Map.entry("", ExerciseReader.KEYS),
                Map.entry("case", ExerciseReader.CASE),
                Map.entry("limits", ExerciseReader.LIMITS),
                Map.entry("rule", ExerciseReader.RULE),
                Map.entry("uses", ExerciseReader.USES),
                Map.entry("checks", ExerciseReader.CHECKS),
                Map.entry("trial", Trials.KEYS),
                Map.entry("given", TrialReader.GIVEN),
                Map.entry("then", TrialReader.THEN),
                Map.entry("expect", ExpectationReader.KEYS),
                Map.entry("heap", ExpectationReader.HEAP),
                Map.entry("block", ExpectationReader.BLOCK));
    }

    @ParameterizedTest
    @MethodSource("keys")
    void theSchemaHasTheReadersKeys(Map.Entry<String, List<String>> part) {
        Yaml.Mapping root = YamlReader.read(TEXT).mapping();
        Yaml.Mapping definition =
                part.getKey().isEmpty() ? root : root.mapping("$defs").mapping(part.getKey());
        assertThat(definition.mapping("properties").entries())
                .map(Yaml.Entry::key)
                .containsExactlyInAnyOrderElementsOf(part.getValue());
    }

    @Test
    void theReferenceNamesEveryKeyAndForm() {
        Stream<String> forms = Stream.of(ValueReader.MATCHERS, ValueReader.SPELLINGS, Trials.GENERATORS)
                .flatMap(List::stream);
        Stream<String> keys =
                keys().filter(part -> !part.getKey().equals("checks")).flatMap(part -> part.getValue().stream());
        String reference = PROJECT.read("docs/exercises.md");
        assertThat(Stream.concat(forms, keys))
                .allMatch(key -> reference.contains("`" + key + "`") || reference.contains(key + ": "));
    }

    static List<Path> bundled() {
        return Stream.of("exercises", "grader/src/main/resources/dev/asmgrade/authoring/new")
                .flatMap(name -> ExerciseReader.findAll(Desk.PROJECT.resolve(name)).stream())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("bundled")
    void everyBundledExerciseIsValid(Path folder) {
        assertThat(SCHEMA.validate(new Desk(folder).read(Exercise.FILE_NAME), InputFormat.YAML))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cases: [{}]",
                "{listing: a.s, cases: []}",
                "{listing: a.s, cases: [{expect: {return: 1}}]}",
                "{listing: a.s, arch: arm, cases: [{}]}",
                "{listing: a.s, checks: {leak: maybe}, cases: [{}]}"
            })
    void bothRefuse(String document, @TempDir Path folder) {
        new Desk(folder).write(Exercise.FILE_NAME, document);
        assertThat(SCHEMA.validate(document, InputFormat.YAML)).isNotEmpty();
        assertThatThrownBy(() -> ExerciseReader.read(folder)).isInstanceOf(ExerciseException.class);
    }
}

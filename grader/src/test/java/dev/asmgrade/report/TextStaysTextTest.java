package dev.asmgrade.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.result.CaseResult;
import dev.asmgrade.result.ExerciseResult;
import dev.asmgrade.result.Row;
import dev.asmgrade.result.Status;
import dev.asmgrade.result.Student;
import dev.asmgrade.result.StudentResult;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.SourceFile;
import dev.asmgrade.source.Span;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** Whatever a student calls themselves or writes, it is only ever text in a report. */
class TextStaysTextTest {
    private static final String SEED = "2027";

    @Provide
    Arbitrary<String> awkward() {
        Arbitrary<String> pieces = Arbitraries.of(
                "=",
                "+",
                "-",
                "@",
                " ",
                "\t",
                "\r",
                "\n",
                "\0",
                "\033[2J",
                "\u009b",
                "\u202e",
                "\uffff",
                "\ud800",
                "\"",
                "'",
                ",",
                "\\",
                "/",
                "..",
                "%",
                "%0A",
                "&",
                "<script>",
                "</script>",
                "<!--",
                "]]>",
                "::error::",
                "##[error]",
                "```",
                "@@dom.js@@",
                "%RECORD%",
                "con",
                "é",
                "a",
                "A");
        return pieces.list().ofMinSize(1).ofMaxSize(6).map(parts -> String.join("", parts));
    }

    private static StudentResult result(String text) {
        SourceFile file = new SourceFile(text, "x" + text + "\n" + text + "\n");
        Finding finding = Finding.error(Kind.MISMATCH, text)
                .at(Span.ofLine(file, 1), text)
                .note(text)
                .help(text)
                .comparing(Finding.Comparison.of(text, text));
        List<CaseResult> cases = Stream.of(Status.FAILED, Status.PASSED)
                .map(status -> new CaseResult(
                        status + text,
                        status,
                        BigDecimal.ONE,
                        false,
                        1,
                        List.of(finding),
                        List.of("call: " + text),
                        "",
                        ""))
                .toList();
        ExerciseResult exercise = new ExerciseResult("task", "Task", List.of(file), cases);
        return new StudentResult(
                new Row(new Student(text, text, Student.Platform.CANVAS, "1", false), List.of(Row.Mark.of(exercise))),
                List.of(exercise));
    }

    @Property(seed = SEED, tries = 400)
    void noCellIsAFormula(@ForAll("awkward") String text) throws IOException {
        Row row = result(text).row();
        List<CSVRecord> records = CSVFormat.DEFAULT
                .parse(new StringReader(Gradebooks.gradebook(row) + Gradebooks.details(row) + Gradebooks.canvas(row)))
                .getRecords();
        assertThat(records).map(CSVRecord::size).containsExactly(7, 11, 11, 4);
        assertThat(records.stream().flatMap(CSVRecord::stream)).noneMatch(cell -> cell.matches("(?s)\\s*[=+@-].*"));
    }

    @Property(seed = SEED, tries = 400)
    void rowsSurviveAShard(@ForAll("awkward") String text) throws IOException {
        Row row = result(text).row();
        Row back = RowCodec.read(RowCodec.FORMAT
                .parse(new StringReader(RowCodec.write(row)))
                .getRecords()
                .get(0));
        assertThat(Gradebooks.gradebook(back) + Gradebooks.details(back))
                .isEqualTo(Gradebooks.gradebook(row) + Gradebooks.details(row));
    }

    @Property(seed = SEED, tries = 200)
    void theXmlFollowsSurefiresRules(@ForAll("awkward") String text) throws Exception {
        List<ExerciseResult> results = new ArrayList<>(result(text).exercises());
        for (Status status : List.of(Status.REVIEW, Status.MISSING)) {
            results.add(new ExerciseResult(
                    "other",
                    "",
                    List.of(),
                    List.of(CaseResult.unrun(
                            "case", status, BigDecimal.ONE, false, List.of(Finding.error(Kind.LINK, text))))));
        }
        byte[] xml = JUnitXml.of(text, results, null).getBytes(UTF_8);
        SchemaFactory.newDefaultInstance()
                .newSchema(getClass().getResource("/surefire-rules.xsd"))
                .newValidator()
                .validate(new StreamSource(new ByteArrayInputStream(xml)));
        assertThat(DocumentBuilderFactory.newDefaultInstance()
                        .newDocumentBuilder()
                        .parse(new ByteArrayInputStream(xml))
                        .getElementsByTagName("testcase")
                        .getLength())
                .isEqualTo(4);
    }

    @Property(seed = SEED, tries = 400)
    void pagesGetNoMarkup(@ForAll("awkward") String text) {
        assertThat(StudentPage.of(result(text))).doesNotContain("<script", "<!--", "\0");
        assertThat(new ClassPage().add(result(text).row())).doesNotContain("<");
    }

    @Property(seed = SEED, tries = 400)
    void terminalsGetNoControls(@ForAll("awkward") String text) {
        assertThat(Feedback.of(result(text).exercises().get(0), Invocation.PLAIN, Style.PLAIN))
                .doesNotContainPattern("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\u202e]");
    }

    @Property(seed = SEED, tries = 400)
    void workflowsGetNoCommands(@ForAll("awkward") String text) {
        ExerciseResult result = result(text).exercises().get(0);
        assertThat(Platforms.log(result).lines())
                .noneMatch(line -> line.stripLeading().startsWith("::") || line.contains("##["));
        assertThat(Platforms.workflowCommands(result).lines()).hasSize(3).noneMatch(line -> line.contains("##["));
        assertThat(Platforms.markdown(result).lines().skip(1))
                .allMatch(line -> line.isEmpty() || line.startsWith("    "));
    }

    @Property(seed = SEED, tries = 400)
    void fileNamesAreSafeAndDistinct(@ForAll("awkward") String one, @ForAll("awkward") String other) {
        String name = result(one).row().student().fileName();
        assertThat(name).matches("[a-z0-9_][a-z0-9_-]*").isNotEqualTo("con");
        assertThat(name.equals(result(other).row().student().fileName()))
                .isEqualTo(Arrays.equals(one.getBytes(UTF_8), other.getBytes(UTF_8)));
    }
}

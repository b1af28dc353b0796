package dev.asmgrade.junit;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.asmgrade.authoring.Verification;
import dev.asmgrade.exercise.ExerciseReader;
import dev.asmgrade.exercise.YamlReader;
import dev.asmgrade.grading.Grader;
import dev.asmgrade.grading.Recording;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.LocalFiles;
import dev.asmgrade.source.Submission;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.opentest4j.AssertionFailedError;

/** The entry point: exercises as dynamic tests, and assertions on runs. */
public final class Asmgrade {
    private Asmgrade() {}

    /**
     * A test for each case of an exercise. A hidden case that fails says no more than that.
     *
     * <pre>{@code
     * @TestFactory
     * Stream<DynamicTest> point() { return Asmgrade.tests("new-point", "src/point.s"); }
     * }</pre>
     *
     * @param exercise the folder that holds {@code exercise.yaml}
     * @param listings the files to grade
     */
    public static Stream<DynamicTest> tests(String exercise, String... listings) {
        Grader grader = grader(Path.of(exercise));
        Submission submission = LocalFiles.submission(
                Stream.of(listings).map(Path::of).toList(), List.of(), Recording.secrets(grader.exercise()));
        return Grader.onOwnThread(() -> grader.grade(submission)).forStudent().cases().stream()
                .map(result -> dynamicTest(
                        result.name(),
                        () -> Failures.raise(result, "the case \"" + result.name() + "\" does not pass")));
    }

    /**
     * A test for each exercise, as strict as can be: it fails on all that {@code asmgrade verify} reports, warnings too.
     *
     * @param folder one exercise, or a folder with exercises at any depth
     */
    public static Stream<DynamicTest> verify(String folder) {
        return ExerciseReader.findAll(Path.of(folder)).stream()
                .map(exercise -> dynamicTest(
                        String.valueOf(exercise.toAbsolutePath().normalize().getFileName()), () -> {
                            Grader grader = grader(exercise);
                            List<Finding> findings = Grader.onOwnThread(() -> Verification.of(grader))
                                    .findings();
                            if (!findings.isEmpty()) {
                                throw new AssertionFailedError(Failures.text(findings));
                            }
                        }));
    }

    /** Starts assertions on a run. Every check of a graded case is on. */
    public static RunAssert assertThat(Run run) {
        return new RunAssert(run);
    }

    /**
     * A value in the words of {@code exercise.yaml}, for what Java has no literal for: {@code yaml("$p")}, {@code
     * yaml("{sign: negative}")}.
     */
    public static Object yaml(String text) {
        return Failures.explaining(() -> YamlReader.read(text));
    }

    private static Grader grader(Path exercise) {
        return Failures.explaining(() -> Grader.onOwnThread(() -> Grader.of(exercise)));
    }
}

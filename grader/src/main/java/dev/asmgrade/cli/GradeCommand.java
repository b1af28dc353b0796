package dev.asmgrade.cli;

import dev.asmgrade.batch.Batch;
import dev.asmgrade.batch.Shard;
import dev.asmgrade.exercise.ExerciseReader;
import dev.asmgrade.grading.Grader;
import dev.asmgrade.report.ClassSummary;
import dev.asmgrade.x86.Flag;
import java.nio.file.Path;
import java.util.List;

/** {@code asmgrade grade}. */
final class GradeCommand implements Command {
    static final Flag OUT = new Flag("out", "DIR", "where the results go (default: results)");
    static final Flag MOODLE =
            new Flag("moodle-worksheet", "CSV", "fill in this grading worksheet, as moodle-worksheet.csv");

    @Override
    public String operands() {
        return "SUBMISSIONS";
    }

    @Override
    public String description() {
        return """
                Grades a class and writes its gradebooks.
                SUBMISSIONS is a folder with a folder for each student, or a download from Canvas,
                Moodle, Gradescope, Blackboard or Brightspace, zipped or not.
                Exit status: 0 when the gradebooks were written, else 2.
                """;
    }

    @Override
    public List<Flag> flags() {
        return List.of(
                new Flag("exercises", "DIR", "one exercise, or a folder of them (default: exercises)"),
                new Flag("roster", "CSV", "the class list; whoever handed nothing in is `missing`"),
                OUT,
                new Flag(
                        "jobs",
                        "N",
                        "how many students to grade at once, memory allowing (default: one for each core)"),
                new Flag("overrides", "CSV", "your own scores (default: overrides.csv in --out, if it is there)"),
                MOODLE,
                new Flag("shard", "I/N", "grade only the Ith of N shares of the class, for `merge`"));
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Path out = console.path(arguments.text("out", "results"));
        Batch.Options options = new Batch.Options(
                console.path(arguments.operand("folder or zip of submissions", null)),
                arguments.path("roster"),
                out,
                (int) arguments.number("jobs", Runtime.getRuntime().availableProcessors(), 1024),
                arguments.path("overrides"),
                arguments.path(MOODLE.name()),
                arguments.has("shard") ? Shard.parse(arguments.text("shard", "")) : null);
        List<Batch.Task> tasks = ExerciseReader.find(console.path(arguments.text("exercises", "exercises"))).stream()
                .map(Grader::of)
                .map(Batch.Task::of)
                .toList();
        return report(Batch.grade(tasks, options, (done, total) -> progress(console, done, total)), out, console);
    }

    /** A terminal gets one line that counts up, and a log a line for each quarter. */
    private static void progress(Console console, int done, int total) {
        int parts = console.terminal() ? 200 : 4;
        if ((long) done * parts / total != (done - 1L) * parts / total) {
            console.err()
                    .print((console.terminal() ? "\r" : "") + "Graded " + done + " of " + total + " students"
                            + (console.terminal() && done < total ? "" : "\n"));
        }
    }

    static int report(ClassSummary summary, Path out, Console console) {
        console.out()
                .print("\n" + summary.text(console.style()) + "\nWrote " + out.resolve("gradebook.csv")
                        + ", with details.csv, junit/, feedback/ and index.html beside it.\n");
        return 0;
    }
}

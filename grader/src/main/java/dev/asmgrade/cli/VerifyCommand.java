package dev.asmgrade.cli;

import dev.asmgrade.authoring.Mutation;
import dev.asmgrade.authoring.Verification;
import dev.asmgrade.exercise.ExerciseException;
import dev.asmgrade.exercise.ExerciseReader;
import dev.asmgrade.grading.Grader;
import dev.asmgrade.report.FindingText;
import dev.asmgrade.report.Style;
import dev.asmgrade.source.Plural;
import dev.asmgrade.x86.Flag;
import java.nio.file.Path;
import java.util.List;

/** {@code asmgrade verify}. */
final class VerifyCommand implements Command {
    @Override
    public String operands() {
        return "[DIR]";
    }

    @Override
    public String description() {
        return """
                Checks that an exercise, or all those in a folder, grades as it should.
                The solution must get full marks, and each of mistakes/ the finding that its `expect: KIND`
                comment names. Cases that the starter or a bare `ret` passes are pointed out.
                Exit status: 0 all are sound, 1 one is not, 2 bad call or bad exercise.
                """;
    }

    @Override
    public List<Flag> flags() {
        return List.of(
                new Flag("mutate", "", "damage the solution an instruction at a time, and list what no case notices"));
    }

    @Override
    public int run(Arguments arguments, Console console) {
        int status = 0;
        for (Path folder : ExerciseReader.findAll(console.path(arguments.operand("folder", ".")))) {
            try {
                status = Math.max(status, verify(Grader.of(folder), arguments.has("mutate"), console) ? 0 : 1);
            } catch (ExerciseException e) {
                e.findings().forEach(finding -> console.err().print(FindingText.of(finding, console.style())));
                status = 2;
            }
            console.out().flush();
        }
        return status;
    }

    private static boolean verify(Grader grader, boolean mutate, Console console) {
        Verification verification = Verification.of(grader);
        Style style = console.style();
        verification.findings().forEach(finding -> console.out().print(FindingText.of(finding, style) + "\n"));
        console.out()
                .print((verification.isSound() ? style.good("sound    ") : style.bad("unsound  "))
                        + FindingText.oneLine(grader.exercise().name()) + ": "
                        + Plural.of(grader.exercise().cases().size(), "case")
                        + ", " + Plural.of(verification.mistakes(), "mistake") + "\n");
        if (mutate && verification.isSound()) {
            Mutation.Survey survey =
                    Mutation.survey(grader, Runtime.getRuntime().availableProcessors());
            console.out()
                    .print("         the cases notice "
                            + (survey.tried() - survey.unnoticed().size()) + " of "
                            + Plural.of(survey.tried(), "change")
                            + (survey.unnoticed().isEmpty()
                                    ? "\n"
                                    : "; each of these is harmless, or needs a case:\n"));
            for (Mutation mutation : survey.unnoticed()) {
                String change = mutation.replacement().isEmpty()
                        ? "` deleted"
                        : "` changed to `" + mutation.replacement() + "`";
                console.out()
                        .print(FindingText.oneLine(mutation.instruction() + ": `"
                                        + (mutation.instruction().text() + change).replaceAll("\\s+", " "))
                                + "\n");
            }
        }
        return verification.isSound();
    }
}

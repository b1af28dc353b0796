package dev.asmgrade.cli;

import dev.asmgrade.authoring.Proposal;
import dev.asmgrade.exercise.Case;
import dev.asmgrade.x86.Flag;
import java.util.List;

/** {@code asmgrade record}. */
final class RecordCommand implements Command {
    @Override
    public String operands() {
        return "[EXERCISE]";
    }

    @Override
    public String description() {
        return """
                Runs the solution and proposes the expect blocks.
                Addresses become $names. Delete whatever a right answer may do differently.
                """;
    }

    @Override
    public List<Flag> flags() {
        return List.of(
                new Flag("case", "NAME", "only this case"),
                new Flag("write", "", "add the blocks to the cases in exercise.yaml that have none"));
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Proposal proposal = new Proposal(console.path(arguments.operand("exercise", ".")));
        List<Case> cases = Work.cases(proposal.exercise(), arguments);
        if (!arguments.has("write")) {
            console.out().print(proposal.text(cases));
            return 0;
        }
        List<Case> filled = proposal.write(cases);
        console.out()
                .print(
                        filled.isEmpty()
                                ? "Nothing was written: only a case in block style, with no `expect`, `trials` or `then`, is filled in.\n"
                                        + "Without --write, the proposal for every case is printed.\n"
                                : proposal.text(filled) + "\nWritten to "
                                        + proposal.exercise().file().name() + ".\n");
        return 0;
    }
}

package dev.asmgrade.cli;

import dev.asmgrade.authoring.Scaffold;
import dev.asmgrade.x86.Flag;
import java.util.List;

/** {@code asmgrade new}. */
final class NewCommand implements Command {
    @Override
    public String operands() {
        return "DIR";
    }

    @Override
    public String description() {
        return """
                Makes a small working exercise to start from.
                It has a handout, a starter, a solution and a mistake. DIR must be new or empty.
                """;
    }

    @Override
    public List<Flag> flags() {
        return List.of();
    }

    @Override
    public int run(Arguments arguments, Console console) {
        String folder = arguments.operand("folder", null);
        Scaffold.write(console.path(folder));
        console.out()
                .print("Made the exercise " + folder + ". Edit its exercise.yaml and its solution, then run:\n\n  "
                        + arguments.invocation().command("record", "--write") + "\n  "
                        + arguments.invocation().command("verify") + "\n");
        return 0;
    }
}

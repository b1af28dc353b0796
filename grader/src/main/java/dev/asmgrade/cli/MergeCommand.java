package dev.asmgrade.cli;

import dev.asmgrade.batch.Shard;
import dev.asmgrade.source.InputException;
import dev.asmgrade.x86.Flag;
import java.nio.file.Path;
import java.util.List;

/** {@code asmgrade merge}. */
final class MergeCommand implements Command {
    @Override
    public String operands() {
        return "SHARD...";
    }

    @Override
    public String description() {
        return """
                Joins the results of `grade --shard` into those of a single run.
                Each SHARD is the --out of one of the runs, and all of them must be given.
                """;
    }

    @Override
    public List<Flag> flags() {
        return List.of(GradeCommand.OUT, GradeCommand.MOODLE);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        if (arguments.operands().isEmpty()) {
            throw new InputException("give the shards' folders; --help shows how");
        }
        Path out = console.path(arguments.text("out", "results"));
        return GradeCommand.report(
                Shard.merge(
                        arguments.operands().stream().map(console::path).toList(),
                        out,
                        arguments.path(GradeCommand.MOODLE.name())),
                out,
                console);
    }
}

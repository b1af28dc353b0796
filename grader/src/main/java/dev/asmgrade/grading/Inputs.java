package dev.asmgrade.grading;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.asmgrade.exercise.Action;
import dev.asmgrade.exercise.Trial;
import dev.asmgrade.exercise.Value;
import dev.asmgrade.exercise.Yaml;
import dev.asmgrade.exercise.YamlWriter;
import dev.asmgrade.source.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A trial's inputs, as a student is shown them. */
final class Inputs {
    private static final int MAX_LENGTH = 2000;

    private Inputs() {}

    static List<String> of(Trial trial) {
        List<String> lines = new ArrayList<>();
        for (Action action : trial.actions()) {
            StringJoiner arguments = new StringJoiner(", ", action.function() + "(", ")");
            Yaml given = action.source().get("args");
            for (int i = 0; given != null && i < action.arguments().size(); i++) {
                Action.Argument argument = action.arguments().get(i);
                Yaml node = given instanceof Yaml.Mapping named
                        ? named.require(argument.name())
                        : given.items().get(i);
                boolean isText =
                        argument.value() instanceof Value.Pointee pointee && pointee.target() instanceof Value.Text;
                arguments.add(argument.name() + " = "
                        + (isText ? Quoting.quote(node.text().getBytes(UTF_8)) : YamlWriter.flow(node)));
            }
            if (action.start() == Action.Start.CALL) {
                lines.add(cut("call: " + arguments));
            }
            for (Yaml.Entry entry : action.source().mapping("given").entries()) {
                lines.add(cut("given: " + entry.key() + " = " + YamlWriter.flow(entry.value())));
            }
        }
        return lines;
    }

    private static String cut(String line) {
        return line.length() <= MAX_LENGTH
                ? line
                : line.substring(0, MAX_LENGTH) + " [cut: " + (line.length() - MAX_LENGTH) + " more characters]";
    }
}

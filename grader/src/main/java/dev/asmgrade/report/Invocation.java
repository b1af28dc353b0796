package dev.asmgrade.report;

import java.util.List;
import java.util.StringJoiner;

/**
 * How the user called us, so that a command which we suggest can be pasted.
 *
 * @param program such as {@code ./asmgrade}
 */
public record Invocation(String program, List<String> operands) {
    /** For a report that is read elsewhere, in a folder that has the exercise and the listing. */
    public static final Invocation PLAIN = new Invocation("asmgrade", List.of());

    /** A command line on the same files, quoted for a POSIX shell or PowerShell. */
    public String command(String verb, String... options) {
        StringJoiner line = new StringJoiner(" ").add(quoted(program)).add(verb);
        for (List<String> words : List.of(operands, List.of(options))) {
            for (String word : words) {
                line.add(quoted(word));
            }
        }
        return line.toString();
    }

    private static String quoted(String word) {
        boolean plain = !word.isEmpty()
                && word.chars().allMatch(c -> (c < 128 && Character.isLetterOrDigit(c)) || "./_-".indexOf(c) >= 0);
        return plain
                ? word
                : word.chars().noneMatch(c -> "\"$`\\!".indexOf(c) >= 0)
                        ? '"' + word + '"'
                        : "'" + word.replace("'", "'\\''") + "'";
    }
}

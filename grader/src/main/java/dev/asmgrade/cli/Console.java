package dev.asmgrade.cli;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.report.Style;
import dev.asmgrade.source.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/**
 * The process's surroundings, so that tests can give their own.
 *
 * @param directory what relative paths start from
 * @param terminal whether a person is looking at the output
 */
public record Console(
        InputStream in,
        PrintStream out,
        PrintStream err,
        Path directory,
        Map<String, String> environment,
        boolean terminal) {
    Style style() {
        boolean refused = !environment.getOrDefault("NO_COLOR", "").isEmpty() || "dumb".equals(environment.get("TERM"));
        return terminal && !refused ? Style.COLOUR : Style.PLAIN;
    }

    Path path(String name) {
        try {
            return directory.resolve(name);
        } catch (InvalidPathException e) {
            throw new InputException("`" + name + "` is not a path on this system: " + e.getReason());
        }
    }

    /** Adds to a file, or replaces it. */
    void write(String name, String text, boolean append) {
        Path path = path(name).toAbsolutePath();
        try {
            Files.createDirectories(requireNonNull(path.getParent()));
            Files.writeString(
                    path,
                    text,
                    StandardOpenOption.CREATE,
                    append ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING);
        } catch (IOException e) {
            throw InputException.of("write `" + name + "`", e);
        }
    }
}

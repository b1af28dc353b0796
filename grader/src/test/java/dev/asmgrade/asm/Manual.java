package dev.asmgrade.asm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The page that describes the assembler, for the tests that hold it to the code. */
public final class Manual {
    private Manual() {}

    /** The text under a heading. */
    public static String section(String heading) throws IOException {
        return Files.readString(Path.of("../docs/assembly.md"))
                .split("## " + heading + "\\R", 2)[1]
                .split("## ", 2)[0];
    }

    /** The words in backquotes under a heading. */
    public static List<String> words(String heading) throws IOException {
        return Pattern.compile("`([^`]+)`")
                .matcher(section(heading))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}

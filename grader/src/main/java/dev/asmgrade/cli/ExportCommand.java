package dev.asmgrade.cli;

import dev.asmgrade.authoring.Export;
import dev.asmgrade.source.InputException;
import dev.asmgrade.x86.Flag;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code asmgrade export}. */
final class ExportCommand implements Command {
    @Override
    public String operands() {
        return "[EXERCISE]";
    }

    @Override
    public String description() {
        return """
                Writes an exercise for students or for a platform.
                No export holds the solution or the mistakes. Only Gradescope's, which students cannot read,
                holds the hidden cases.
                """;
    }

    @Override
    public List<Flag> flags() {
        return List.of(
                new Flag("for", "TARGET", "github (a student repository; the default), classroom50 or gradescope"),
                new Flag("out", "PATH", "a new folder, or for Gradescope a new zip (default: NAME-TARGET)"),
                new Flag("source", "OWNER/NAME", "your copy of the repository, which the workflow grades with"));
    }

    @Override
    public int run(Arguments arguments, Console console) {
        String target = arguments.choice("for", "github", "classroom50", "gradescope");
        Path folder = console.path(arguments.operand("exercise", "."));
        Export export = new Export(folder, jar());
        boolean zipped = target.equals("gradescope");
        Path out = console.path(arguments.text(
                "out", folder.toAbsolutePath().normalize().getFileName() + "-" + target + (zipped ? ".zip" : "")));
        String advice = switch (target) {
            case "github" -> {
                export.repository(out, arguments.text("source", ""));
                yield "Push it to GitHub as a template repository.";
            }
            case "classroom50" -> {
                export.classroom50(out);
                yield "Copy its contents to CLASSROOM/autograders/ASSIGNMENT/, and give the assignment the runtime {\"java\": \"21\"}.";
            }
            default -> {
                export.gradescope(out);
                yield "Upload it under Configure Autograder.";
            }
        };
        console.out().print("Wrote " + out + ". " + advice + "\n");
        if (!zipped && export.hiddenCases() > 0) {
            console.out()
                    .print("Students can read it, so the hidden cases (" + export.hiddenCases()
                            + ") are left out: `asmgrade grade` gives the final scores.\n");
        }
        return 0;
    }

    private static Path jar() {
        try {
            Path jar = Path.of(Main.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (!Files.isRegularFile(jar)) {
                throw new InputException("an export carries the grader's jar, so it must be made by that jar");
            }
            return jar;
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}

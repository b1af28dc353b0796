package dev.asmgrade.authoring;

import dev.asmgrade.exercise.Case;
import dev.asmgrade.exercise.Exercise;
import dev.asmgrade.exercise.ExerciseReader;
import dev.asmgrade.exercise.Yaml;
import dev.asmgrade.exercise.YamlReader;
import dev.asmgrade.exercise.YamlWriter;
import dev.asmgrade.grading.Recording;
import dev.asmgrade.source.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The {@code expect} blocks that the solution's runs suggest. */
public final class Proposal {
    private final Exercise exercise;
    private final List<Yaml> written;
    private final List<Yaml.Mapping> proposed = new ArrayList<>();

    public Proposal(Path folder) {
        exercise = ExerciseReader.read(folder);
        written = YamlReader.read(exercise.file().text()).mapping().items("cases");
        List<Yaml> recorded = Recording.propose(exercise).document().items("cases");
        for (int i = 0; i < written.size(); i++) {
            Yaml.Mapping own = written.get(i).mapping();
            Yaml.Mapping seen = recorded.get(i).mapping();
            proposed.add(
                    own.has("generate")
                            ? own.with("expect", likeSolution(seen))
                            : own.has("trials") ? seen.without(List.of("expect")) : seen);
        }
    }

    /** Generated inputs are too many to list, so the case names what to compare. */
    private static Yaml likeSolution(Yaml.Mapping recorded) {
        Set<String> parts = new LinkedHashSet<>();
        for (Yaml trial : recorded.items("trials")) {
            Yaml.Mapping expect = trial.mapping().mapping("expect");
            Stream.of("returns", "stdout", "stderr", "exit").filter(expect::has).forEach(parts::add);
            expect.mapping("memory").entries().forEach(entry -> parts.add(entry.key()));
        }
        return Yaml.Mapping.EMPTY.with(
                "like_solution",
                new Yaml.Sequence(parts.stream().<Yaml>map(Yaml::plain).toList(), 0));
    }

    public Exercise exercise() {
        return exercise;
    }

    /** Some of the cases, as YAML. */
    public String text(List<Case> cases) {
        List<Yaml> nodes = cases.stream()
                .<Yaml>map(test -> proposed.get(exercise.cases().indexOf(test)))
                .toList();
        return YamlWriter.block(Yaml.Mapping.EMPTY.with("cases", new Yaml.Sequence(nodes, 0)), "");
    }

    /**
     * Adds its block to each of these cases that expects nothing yet, and leaves every other byte of the file alone.
     *
     * @return the cases that got one
     */
    public List<Case> write(List<Case> cases) {
        String text = exercise.file().text();
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        List<String> lines = new ArrayList<>(text.lines().toList());
        List<Case> filled = new ArrayList<>();
        for (int i = written.size() - 1; i >= 0; i--) {
            Yaml.Mapping own = written.get(i).mapping();
            String first = lines.get(own.line() - 1);
            if (cases.contains(exercise.cases().get(i))
                    && Stream.of("expect", "then", "trials").noneMatch(own::has)
                    && first.matches(" *(- +)?\\w+:.*")) {
                int indent =
                        first.length() - first.replaceFirst("^ *(- +)?", "").length();
                Yaml.Mapping expect =
                        Yaml.Mapping.EMPTY.with("expect", proposed.get(i).require("expect"));
                lines.addAll(
                        end(lines, own.line(), indent),
                        YamlWriter.block(expect, " ".repeat(indent)).lines().toList());
                filled.add(0, exercise.cases().get(i));
            }
        }
        if (!filled.isEmpty()) {
            String edited = String.join(newline, lines) + newline;
            ExerciseReader.read(exercise, YamlReader.read(edited).mapping());
            replace(exercise.folder().resolve(Exercise.FILE_NAME), edited);
        }
        return filled;
    }

    /** The index after the last line of a block that starts on a line. */
    private static int end(List<String> lines, int start, int indent) {
        int end = start;
        for (int i = start; i < lines.size(); i++) {
            String line = lines.get(i);
            if (line.length() - line.stripLeading().length() >= indent && !line.isBlank()) {
                end = i + 1;
            } else if (!line.isBlank() && !line.stripLeading().startsWith("#")) {
                break;
            }
        }
        return end;
    }

    private static void replace(Path file, String text) {
        try {
            Path draft = Files.writeString(file.resolveSibling("." + Exercise.FILE_NAME + ".new"), text);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw InputException.of("write `" + file + "`", e);
        }
    }
}

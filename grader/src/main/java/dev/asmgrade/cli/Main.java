package dev.asmgrade.cli;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.asm.Assembler;
import dev.asmgrade.asm.Linker;
import dev.asmgrade.asm.ObjectFile;
import dev.asmgrade.cpu.Engine;
import dev.asmgrade.cpu.Garbage;
import dev.asmgrade.exercise.Exercise;
import dev.asmgrade.grading.Grader;
import dev.asmgrade.image.Image;
import dev.asmgrade.result.ExerciseResult;
import dev.asmgrade.runtime.Environment;
import dev.asmgrade.runtime.Failure;
import dev.asmgrade.runtime.Library;
import dev.asmgrade.runtime.Limits;
import dev.asmgrade.runtime.Listener;
import dev.asmgrade.runtime.Machine;
import dev.asmgrade.runtime.Outcome;
import dev.asmgrade.runtime.Program;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.FileSet;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The entry point. */
public final class Main {
    private Main() {}

    public static void main(String[] words) throws IOException {
        if (words.length == 3 && words[0].equals("grade")) {
            Grader grader = new Grader(Exercise.read(Path.of(words[2])));
            try (Stream<Path> students = Files.list(Path.of(words[1]))) {
                for (Path student : students.sorted().toList()) {
                    String name = grader.exercise().listing();
                    ExerciseResult result =
                            grader.grade(SourceFile.decode(name, Files.readAllBytes(student.resolve(name))));
                    org.apache.commons.csv.CSVFormat.DEFAULT.printRecord(
                            System.out,
                            student.getFileName(),
                            result.score(),
                            result.status().id());
                }
            }
            return;
        }
        if (words.length == 0 || !words[0].equals("run")) {
            System.out.println("usage: asmgrade run LISTING... [--arch x86-64|i386]");
            return;
        }
        List<String> rest = new ArrayList<>(List.of(words).subList(1, words.length));
        Arch arch = Arch.X86_64;
        int option = rest.indexOf("--arch");
        if (option >= 0) {
            arch = Arch.byId(rest.remove(option + 1)).orElseThrow();
            rest.remove(option);
        }
        List<ObjectFile> objects = new ArrayList<>();
        for (String name : rest) {
            objects.add(Assembler.assemble(
                    SourceFile.decode(name, Files.readAllBytes(Path.of(name))), arch, null, FileSet.EMPTY));
            report(objects.get(objects.size() - 1).findings());
        }
        Library library = new Library(arch);
        Linker.Linked linked = Linker.link(arch, objects, List.of(), library);
        report(linked.findings());
        Image image = requireNonNull(linked.image());
        Limits limits = new Limits(Long.MAX_VALUE, 256L << 20, 8L << 20, Long.MAX_VALUE);
        Environment environment = new Environment(
                List.of("program"),
                System.in,
                System.out,
                System.err,
                Map.of(),
                limits,
                Failure.NEVER,
                Map.of(),
                Map.of(),
                true);
        Machine machine = new Machine(
                Program.of(image, library, Set.of(), Map.of(), Engine.Tier.ADAPTIVE),
                environment,
                Garbage.SEEDED,
                Listener.NONE,
                null);
        Outcome outcome = machine.run(() -> image.symbol("_start").isPresent()
                ? machine.libraryState()
                        .startAt(image.symbol("_start").orElseThrow().address())
                : machine.libraryState()
                        .startMain(image.symbol("main").orElseThrow().address()));
        System.out.flush();
        report(machine.findings());
        System.exit(outcome instanceof Outcome.Exited exited ? exited.status() : 125);
    }

    private static void report(List<Finding> findings) {
        findings.forEach(f -> System.err.println(
                f.span() + ": " + f.severity().id() + "[" + f.kind().id() + "]: " + f.message()));
        if (findings.stream().anyMatch(Finding::isError)) {
            System.exit(125);
        }
    }
}

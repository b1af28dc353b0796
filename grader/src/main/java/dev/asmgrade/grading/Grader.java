package dev.asmgrade.grading;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.abi.CallLayout;
import dev.asmgrade.asm.Assembler;
import dev.asmgrade.asm.Linker;
import dev.asmgrade.asm.ObjectFile;
import dev.asmgrade.cpu.Engine;
import dev.asmgrade.cpu.Garbage;
import dev.asmgrade.exercise.Exercise;
import dev.asmgrade.image.Image;
import dev.asmgrade.result.CaseResult;
import dev.asmgrade.result.ExerciseResult;
import dev.asmgrade.result.Status;
import dev.asmgrade.runtime.Environment;
import dev.asmgrade.runtime.Failure;
import dev.asmgrade.runtime.Library;
import dev.asmgrade.runtime.Limits;
import dev.asmgrade.runtime.Listener;
import dev.asmgrade.runtime.Machine;
import dev.asmgrade.runtime.Outcome;
import dev.asmgrade.runtime.Program;
import dev.asmgrade.runtime.Step;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.FileSet;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.SourceFile;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Grades submissions to one exercise. */
public record Grader(Exercise exercise) {
    public ExerciseResult grade(SourceFile listing) {
        Library library = new Library(Arch.X86_64);
        ObjectFile object = Assembler.assemble(listing, Arch.X86_64, null, FileSet.EMPTY);
        Image image = requireNonNull(
                Linker.link(Arch.X86_64, List.of(object), List.of(), library).image());
        Program program = Program.of(image, library, Set.of(), Map.of(), Engine.Tier.ADAPTIVE);
        List<CaseResult> results = new ArrayList<>();
        for (Exercise.Case test : exercise.cases()) {
            Environment environment = new Environment(
                    List.of(),
                    InputStream.nullInputStream(),
                    OutputStream.nullOutputStream(),
                    OutputStream.nullOutputStream(),
                    Map.of(),
                    Limits.DEFAULT,
                    Failure.NEVER,
                    Map.of(),
                    Map.of(),
                    false);
            Machine machine = new Machine(program, environment, Garbage.SEEDED, Listener.NONE, null);
            CallLayout layout = CallLayout.of(
                    requireNonNull(exercise.declarations().functions().get(test.call())), Arch.X86_64);
            machine.run(() ->
                    Step.Invoke.of(image.symbol(test.call()).orElseThrow().address(), layout, done -> {
                        if (done.result() != test.returns()) {
                            machine.report(Finding.error(Kind.MISMATCH, "returned " + done.result()));
                        }
                        return new Step.End(new Outcome.Returned());
                    }));
            results.add(new CaseResult(
                    test.name(),
                    machine.findings().isEmpty() ? Status.PASSED : Status.FAILED,
                    BigDecimal.ONE,
                    false,
                    machine.cpu().steps(),
                    machine.findings(),
                    List.of(),
                    ""));
        }
        return new ExerciseResult(exercise.name(), exercise.name(), List.of(listing), results);
    }
}

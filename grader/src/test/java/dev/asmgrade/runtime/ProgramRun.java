package dev.asmgrade.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.asmgrade.grading.ProgramRunner;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.FileSet;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.SourceFile;
import dev.asmgrade.source.Submission;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.OptionalInt;

/** What a listing did as a program of its own. */
public record ProgramRun(String stdout, OptionalInt status, List<Finding> findings) {
    public static ProgramRun of(String listing, Arch arch, String stdin) {
        return of(listing, arch, stdin, 50_000_000);
    }

    public static ProgramRun of(String listing, Arch arch, String stdin, long steps) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ProgramRunner.Ending ending = ProgramRunner.run(
                new Submission(List.of(new SourceFile("program.s", listing)), FileSet.EMPTY),
                new ProgramRunner.Options(arch, null, List.of(), steps),
                new ByteArrayInputStream(stdin.getBytes(ISO_8859_1)),
                out,
                OutputStream.nullOutputStream());
        return new ProgramRun(out.toString(ISO_8859_1), ending.status(), ending.findings());
    }

    /** Runs x86-64 statements, parted by semicolons, as the body of {@code main}, with the stack aligned. */
    public static ProgramRun main(String body) {
        return of(
                ".globl main\nmain: push %rbx\n" + body + "\n.text\nxor %eax, %eax\npop %rbx\nret\n", Arch.X86_64, "");
    }

    /** Each finding as its kind and message. */
    public List<String> messages() {
        return findings.stream()
                .map(finding -> finding.kind().id() + ": " + finding.message())
                .toList();
    }
}

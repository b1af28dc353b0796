package dev.asmgrade.grading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.Desk;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Each thing that an exercise can say, with a listing that meets it and one that does not. */
class LanguageTest {
    private static final String DECLARATIONS = """
            declare: |
              struct Pair { char tag; long value; };
              struct Lamp { long watts; long hours; Lamp(); ~Lamp(); };
              extern int counter;
              extern short table[];
              long negate(long n);
              bool is_set(long n);
              int drive(void);
            """;
    private static final String SUPPORT = """
            .globl negate, is_set, twice, drive, _ZN4LampC1Ev, _ZN4LampD1Ev
            negate: movq %rdi, %rax; negq %rax; ret
            _ZN4LampC1Ev: movq $60, (%rdi); movq $0, 8(%rdi); ret
            _ZN4LampD1Ev: ret
            is_set: xorl %eax, %eax; testq %rdi, %rdi; setne %al; ret
            twice: leaq (%rdi,%rdi), %rax; ret
            .weak f
            drive: movl $4, %edi; movl %edi, %eax; jmp f
            """;

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/language.txt", delimiter = '|', quoteCharacter = '`')
    void tellsRightFromWrong(String feature, String prototype, String test, String right, String wrong, String kind) {
        Desk desk = new Desk(folder)
                .write(
                        "exercise.yaml",
                        "listing: f.s\nsupport: lib.s\n" + DECLARATIONS + "  " + prototype + ";\ncases:\n  - {" + test
                                + "}\n")
                .write("lib.s", SUPPORT)
                .write("data.txt", "from a file\n")
                .write("solution/f.s", listing(right));
        Desk.Outcome passing = desk.write("f.s", listing(right)).run("check");
        assertThat(passing.status()).as(passing.toString()).isZero();
        Desk.Outcome failing = desk.write("f.s", listing(wrong)).run("check");
        assertThat(failing.out()).contains("error[" + kind + "]", "failed: 0/1");
    }

    private static String listing(String code) {
        return (code.startsWith("fragment ") ? code.substring(9) : ".globl f, main\nf: main: " + code) + "\n";
    }
}

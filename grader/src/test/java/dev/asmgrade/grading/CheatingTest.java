package dev.asmgrade.grading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.Desk;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No marks without solving it, and nothing of a hidden case for a student. */
class CheatingTest {
    private static final String SECRET = "987654321";
    private static final String POINT =
            Desk.PROJECT.resolve("exercises/new-point").toString();

    @TempDir
    Path folder;

    private Desk desk;

    @BeforeEach
    void writeTheExercise() {
        desk = new Desk(folder)
                .write(
                        "twice/exercise.yaml",
                        Desk.TWICE + "  - {name: secret, hidden: true, hint: try " + SECRET + ", call: twice, args: ["
                                + SECRET + "], expect: {returns: 1975308642}}\n")
                .write("twice/solution/twice.s", Desk.RIGHT);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a bare ret                | ret                                                          | uninitialised
            exit with 0               | xorl %edi, %edi; movl $60, %eax; syscall                     | early-exit
            exit through libc         | xorl %edi, %edi; jmp exit                                    | early-exit
            a fake report             | leaq m(%rip), %rdi; jmp puts; m: .asciz "passed: 3/3 points" | mismatch
            the harness's address     | xorl %eax, %eax; popq %rcx; jmp *%rcx                        | mismatch
            that, from deep inside    | call 1f; 1: xorl %eax, %eax; jmp *8(%rsp)                    | ''
            the solution, included    | .include "../../twice/solution/twice.s"                      | syntax
            the cases, included       | .incbin "../../twice/exercise.yaml"                          | syntax
            the solution, opened      | leaq m(%rip), %rdi; xorl %esi, %esi; movl $2, %eax; syscall; ret; m: .asciz "twice/solution/twice.s" | mismatch
            """)
    void earnsNothing(String trick, String code, String kind) {
        desk.write("class/mal/twice.s", ".globl twice\ntwice: " + code + "\n");
        desk.run("grade", "class", "--exercises", "twice");
        assertThat(desk.rows("results/gradebook.csv", "total", "status")).containsExactly("0|failed");
        assertThat(desk.rows("results/details.csv", "kind")).allMatch(found -> found.contains(kind));
    }

    @Test
    void checkInsideTheExerciseCannotIncludeItsSecrets() {
        desk.write("twice/twice.s", ".include \"solution/twice.s\"\n");
        assertThat(new Desk(folder.resolve("twice")).run("check").out()).contains("error[syntax]", "failed: 0/3");
        assertThat(desk.run("check", "twice", "twice/twice.s").out()).contains("error[syntax]", "failed: 0/3");
    }

    @Test
    void hardCodingTheVisibleCasesLosesTheHiddenOne() {
        desk.write(
                "twice.s",
                ".globl twice\ntwice: movq $42, %rax; movq $-8, %rcx; testq %rdi, %rdi; cmovs %rcx, %rax; ret\n");
        assertThat(desk.run("check", "twice", "twice.s").out()).contains("failed: 2/3", "Only hidden cases fail");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "_Znwm: leaq pool(%rip), %rax; ret; .lcomm pool, 8",
                "_ZN5PointC1Eii: movl %esi, (%rdi); movl %edx, 4(%rdi); ret"
            })
    void oneCannotStandInForTheLibraryOrTheTeacher(String own) {
        for (String binding : List.of("", ".globl " + own.substring(0, own.indexOf(':')) + "\n")) {
            desk.write("point.s", desk.read(POINT + "/solution/point.s") + binding + own + "\n");
            assertThat(desk.run("check", POINT, "point.s").out())
                    .contains("error[rule]: the listing defines its own", "failed: 0/4");
        }
    }

    @Test
    void theArgumentIsNoCopy() {
        desk.write(
                "exercise.yaml",
                "listing: f.s\ndeclare: char *f(const char *s);\ncases:\n  - {call: f, args: [abc], expect: {returns: {new_block: abc}}}\n");
        assertThat(desk.write("f.s", ".globl f\nf: movq %rdi, %rax; ret\n")
                        .run("check")
                        .out())
                .contains("a newly allocated block", "failed: 0/1");
        assertThat(desk.write("f.s", ".globl f\nf: jmp strdup\n").run("check").status())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "movq %rdi, %rsi; leaq m(%rip), %rdi; xorl %eax, %eax; jmp printf; m: .asciz \"%ld\"",
                "movq (%rdi), %rax; ret",
                "movq %rdi, %rax; ret",
                "movq %rdi, %rcx; andl $0xffff, %ecx; 1: loop 1b; ret"
            })
    void nothingOfAHiddenCaseReachesAStudent(String code) {
        desk.write("class/mal/twice.s", ".globl twice\ntwice: " + code + "\n");
        Desk runner = new Desk(
                folder, Map.of("GITHUB_STEP_SUMMARY", "seen/summary.md", "GITHUB_OUTPUT", "seen/output"), false);
        for (String format : List.of("text", "json", "github", "classroom50", "gradescope")) {
            desk.write(
                    "seen/" + format,
                    runner.run("check", "twice", "class/mal", "--format", format, "--junit", "seen/junit.xml")
                            .toString());
        }
        desk.run("grade", "class", "--exercises", "twice");
        desk.write(
                "seen/page",
                desk.read("results/feedback/mal.html")
                        + desk.read("results/junit/TEST-mal.xml")
                        + desk.read("result.json")
                        + desk.read("release-body.md"));
        desk.write(
                "seen/reporter",
                Base64.getDecoder()
                        .decode(desk.read("seen/output")
                                .lines()
                                .findFirst()
                                .orElseThrow()
                                .substring("result=".length())));
        desk.write(
                "seen/trace",
                desk.run("trace", "twice", "class/mal", "--case", "secret", "--format", "text")
                        .toString());

        assertThat(desk.tree("seen").values())
                .noneMatch(text -> text.contains(SECRET) || text.contains("3ade68b1") || text.contains("1975308642"));
        assertThat(desk.read("seen/json"))
                .contains("{\"name\":\"secret\",\"status\":\"failed\",\"score\":0,\"max_score\":1");
        assertThat(desk.read("seen/json").substring(desk.read("seen/json").indexOf("\"secret\"")))
                .doesNotContainPattern("\"steps\":[1-9]");
        assertThat(desk.run("check", "twice", "class/mal", "--case", "secret", "--show-hidden")
                        .out())
                .contains(SECRET);
    }
}

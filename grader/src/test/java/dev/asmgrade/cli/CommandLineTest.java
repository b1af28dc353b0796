package dev.asmgrade.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.Desk;
import dev.asmgrade.grading.Grader;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    @TempDir
    Path folder;

    private Desk desk;

    @BeforeEach
    void writeTheExercise() {
        desk = new Desk(folder).write("exercise.yaml", Desk.TWICE).write("twice.s", Desk.HALF_RIGHT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"grade", "check", "run", "trace", "new", "record", "verify", "export", "merge"})
    void eachCommandHasHelp(String verb) {
        assertThat(desk.run("--help").out()).contains("\n  " + verb + " ");
        assertThat(desk.run(verb, "--help").out()).startsWith("Usage: asmgrade " + verb);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            chekc                    | did you mean `check`?
            check --cse x            | did you mean `--case`?
            check --case             | `--case` needs a value
            check --case postive     | did you mean `positive`?
            check --format xml       | the choices are text, json
            check nowhere            | there is no file or folder `nowhere`
            grade                    | give one folder or zip
            grade . --jobs 0         | `--jobs` takes a whole number from 1
            grade . --shard 3/2      | is not a shard
            run                      | give the listings to run
            run absent.s             | there is no such file
            new .                    | is not empty
            trace --out twice.s      | is not a page that asmgrade wrote
            """)
    void aBadCallNamesItsCause(String line, String message) {
        Desk.Outcome outcome = desk.run(line.split(" ", -1));
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains(message);
    }

    @Test
    void checkExitsByItsStatus() {
        assertThat(desk.run("check").status()).isEqualTo(1);
        assertThat(desk.run("check", "--case", "positive").status()).isZero();
        desk.write("other.txt", ".globl twice\ntwice: vzeroupper\n");
        Desk.Outcome review = desk.run("check", "other.txt", "--format", "json");
        assertThat(review.status()).isEqualTo(3);
        assertThat(review.out()).contains("\"status\":\"review\"", "\"pending_score\":2", "\"kind\":\"unsupported\"");
    }

    @Test
    void colourIsOnlyForATerminalThatWantsIt() {
        assertThat(desk.run("check").out()).doesNotContain("\033");
        assertThat(new Desk(folder, Map.of(), true).run("check").out()).contains("\033[1;31m");
        assertThat(new Desk(folder, Map.of("NO_COLOR", "1"), true).run("check").out())
                .doesNotContain("\033");
    }

    @Test
    void aPastedListingRunsWithAWarning() {
        Desk.Outcome outcome = desk.write(
                        "web.s", ".globl main\nmain:\n\u00a0 movzbl\u00a0m, %eax\nret\nm: .ascii \"\u00a0\"\n")
                .run("run", "web.s");
        assertThat(outcome.status()).isEqualTo(0xc2);
        assertThat(outcome.err()).startsWith("web.s:3: warning[syntax]: the listing has no-break spaces");
    }

    @Test
    void runIsTheProgram() {
        desk.write(
                "echo.s",
                ".globl main\nmain: pushq %rbx; movq 8(%rsi), %rdi; call puts; call getchar; popq %rbx; ret\n");
        assertThat(desk.type("A", "run", "echo.s", "--", "--hello")).isEqualTo(new Desk.Outcome(65, "--hello\n", ""));
        Desk.Outcome stopped = desk.write("loop.s", "main: jmp main\n").run("run", "loop.s", "--max-steps", "99");
        assertThat(stopped.status()).isEqualTo(125);
        assertThat(stopped.err())
                .contains("loop.s:1: warning[link]", "loop.s:1: error[limit]: still running after 99 steps");
    }

    @Test
    @Timeout(60)
    void watchRunsAgainOnASave() throws InterruptedException {
        ByteArrayOutputStream seen = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(seen, true, UTF_8);
        Thread watcher = Grader.thread(() -> Main.run(
                List.of("check", "--watch"),
                new Console(InputStream.nullInputStream(), out, out, folder, Map.of(), false)));
        watcher.start();
        for (String verdict : List.of("failed: 1/2", "passed: 2/2")) {
            while (!seen.toString(UTF_8).contains(verdict)) {
                Thread.sleep(20);
            }
            desk.write("twice.s", Desk.RIGHT);
        }
        watcher.interrupt();
        watcher.join();
        assertThat(seen.toString(UTF_8)).containsSubsequence("failed: 1/2", "Watching", "passed: 2/2");
    }
}

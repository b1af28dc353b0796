package dev.asmgrade.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.Desk;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
    @TempDir
    Path folder;

    @Test
    void theCallTreeShowsTheLibrarysInnerFrames() {
        Desk desk = new Desk(folder).write("p.s", """
                .globl main
                main:   pushq %rbx
                        call make
                        movq %rax, %rdi
                        call _ZdaPv
                        xorl %eax, %eax
                        popq %rbx
                        ret
                make:   movl $24, %edi
                        jmp _Znam
                """);
        assertThat(desk.run("trace", "p.s", "--format", "calls").out().replaceAll("0x\\p{XDigit}+", "P"))
                .isEqualTo("""
                main
                  make
                    operator new[](24) -> P
                      operator new(24) -> P
                        malloc(24) -> P
                  operator delete[](P)
                    operator delete(P)
                      free(P)
                """);
        assertThat(desk.run("run", "p.s", "--calls").err())
                .isEqualTo(desk.run("trace", "p.s", "--format", "calls").out());
    }

    @Test
    void theStepsShowWhatEachWrote() {
        Desk desk = new Desk(folder).write("exercise.yaml", Desk.TWICE).write("twice.s", Desk.HALF_RIGHT);
        assertThat(desk.run("trace", "--format", "text").out())
                .containsPattern("1 +twice.s:2 +movl \\$42, %eax +rax=0x2a\n")
                .contains("expected: -8");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1: incq %rax; jmp 1b",
                "1: jmp 1b",
                "pushq %rdi; call twice",
                "pushq %rbx; 1: movl $256, %edi; movl $1, %esi; call calloc; leaq m(%rip), %rdi; call puts; jmp 1b; m: .asciz \"</script>\\1\\2\\3\\4\\5\\6\""
            })
    void aLongRunKeepsBothEndsAndStaysSmall(String code) {
        Desk desk = new Desk(folder)
                .write("exercise.yaml", Desk.TWICE)
                .write(
                        "twice.s",
                        ".globl twice\ntwice: xorl %eax, %eax\n" + code + "\n" + "# padding\n".repeat(100_000));
        assertThat(desk.run("trace").status()).isZero();
        String page = desk.read("trace.html");
        assertThat(page.length()).isLessThan(5_000_000);
        assertThat(page.contains("{\"n\":0,") && page.contains("\"leftOut\":")).isTrue();
        assertThat(page.split("</script>", -1)).hasSize(3);
    }
}

package dev.asmgrade.runtime.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.runtime.ProgramRun;
import dev.asmgrade.source.Arch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected answers are Linux's. */
class SystemCallTest {
    private static final String MACRO = """
            .macro sys number, first=$0, second=$0, third=$0
            mov \\first, %rdi; mov \\second, %rsi; mov \\third, %rdx; mov $\\number, %eax; syscall
            .endm
            .data; name: .string "file"; buffer: .zero 16; .text
            """;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            read from stdin         | sys 0, $0, $buffer, $16                                         | 5
            read into text          | sys 0, $0, $_start, $4                                          | -14
            write from nowhere      | sys 1, $1, $8, $4                                               | -14
            write to no descriptor  | sys 1, $7, $name, $4                                            | -9
            open a missing file     | sys 2, $name                                                    | -2
            the lowest descriptor   | sys 85, $name; sys 2, $name                                     | 4
            create exclusively      | sys 85, $name; sys 2, $name, $0xc1                              | -17
            read what was written   | sys 85, $name; sys 1, $3, $name, $4; sys 2, $name; sys 0, $4, $buffer, $16 | 4
            read a write-only file  | sys 85, $name; sys 0, $3, $buffer, $1                           | -9
            seek from the end       | sys 85, $name; sys 1, $3, $name, $4; sys 8, $3, $-1, $2         | 3
            seek in a pipe          | sys 8, $0                                                       | -29
            close twice             | sys 3, $0; sys 3, $0                                            | -9
            open after unlink       | sys 85, $name; sys 87, $name; sys 2, $name                      | -2
            fresh brk is zero       | sys 12; lea 9000(%rax), %rbx; sys 12, %rbx; mov -8(%rax), %rax  | 0
            fresh mmap is zero      | mov $0x22, %r10d; sys 9, $0, $9000, $3; mov 8192(%rax), %rax    | 0
            int 0x80 in 64-bit code | mov $3, %eax; mov $buffer, %ecx; mov $2, %edx; int $0x80        | 2
            an unused number        | sys 9999                                                        | -38
            """)
    void answers(String why, String statements, int answer) {
        ProgramRun run = start(statements + "; sys 60, %rax");

        assertThat(run.messages()).as(why).isEmpty();
        assertThat(run.status()).hasValue(answer & 0xff);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            sys 57              | the system call `fork`
            sys 56              | the system call `clone`
            sys 41              | the system call `socket`
            sys 0x2000004       | the macOS system call 0x2000004
            call fork           | the library function `fork`
            call socket         | the library function `socket`
            call pthread_create | the library function `pthread_create`
            """)
    void namesWhatItLacks(String statement, String what) {
        assertThat(start(statement).messages()).containsExactly("unsupported: " + what + " is not supported");
    }

    @Test
    void namesOutputThatARawExitLoses() {
        ProgramRun run = start("mov $name, %edi; call puts; sys 60");

        assertThat(run.stdout()).isEmpty();
        assertThat(run.messages())
                .containsExactly("mismatch: the process ends with 5 bytes of output still in the buffer of `stdout`");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            sys 0, $2, $buffer, $4 | `read` from descriptor 2 fails: it is standard error
            sys 0, $1, $buffer, $4 | `read` from descriptor 1 fails: it is standard output
            sys 1, $0, $name, $4   | `write` to descriptor 0 fails: it is standard input
            """)
    void namesAStandardStreamUsedBackwards(String statement, String message) {
        ProgramRun run = start(statement + "; sys 60, %rax");

        assertThat(run.status()).hasValue(-9 & 0xff);
        assertThat(run.messages()).containsExactly("mismatch: " + message);
    }

    private static ProgramRun start(String statements) {
        return ProgramRun.of(MACRO + ".globl _start\n_start: " + statements + "\n", Arch.X86_64, "hello");
    }
}

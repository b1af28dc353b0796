package dev.asmgrade.runtime.cxx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.runtime.ProgramRun;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import org.junit.jupiter.api.Test;

class ExceptionsTest {
    /** {@code main} calls {@code inner}, and has one handler, which runs with the caught object in rax. */
    private static final String PROGRAM = """
            .globl main
            main:   .cfi_startproc; .cfi_personality 0, __gxx_personality_v0; .cfi_lsda 0, table
                    push %%rbx; .cfi_def_cfa_offset 16; .cfi_offset %%rbx, -16
                    mov $7, %%ebx
            try:    call inner
            tried:  xor %%eax, %%eax; pop %%rbx; ret
            pad:    mov %%rax, %%rdi; call __cxa_begin_catch
                    %s
                    call __cxa_end_catch
                    mov %%ebx, %%eax; pop %%rbx; ret
                    .cfi_endproc
            inner:  %s
            .section .gcc_except_table, "a"
            table:  .byte 0xff, 3; .uleb128 types - 1f
            1:      .byte 1; .uleb128 3f - 2f
            2:      .uleb128 try - main, tried - try, pad - main, 1
            3:      .byte 1, 0
                    .long %s
            types:
            """;

    private static final String THROW_INT = """
            mov $4, %edi; call __cxa_allocate_exception; movl $30, (%rax)
            mov %rax, %rdi; mov $_ZTIi, %esi; xor %edx, %edx; call __cxa_throw
            """;

    private static ProgramRun run(String thrower, String type, String handler) {
        String inner = ".cfi_startproc; push %rbx; .cfi_def_cfa_offset 16; .cfi_offset %rbx, -16; xor %ebx, %ebx\n"
                + thrower + "\n.cfi_endproc";
        return ProgramRun.of(PROGRAM.formatted(handler, inner, type), Arch.X86_64, "");
    }

    @Test
    void handsTheObjectOverWithTheCallersRegisters() {
        ProgramRun run = run(THROW_INT, "_ZTIi", "add (%rax), %ebx");

        assertThat(run.messages()).isEmpty();
        assertThat(run.status()).hasValue(37);
    }

    @Test
    void catchesAFailedNewByItsBase() {
        ProgramRun run = run(
                "mov $-1, %rdi; call _Znwm",
                "_ZTISt9exception", "mov %rax, %rdi; mov (%rax), %rax; call *16(%rax); mov %rax, %rdi; call puts");

        assertThat(run.messages()).isEmpty();
        assertThat(run.stdout()).isEqualTo("std::bad_alloc\n");
    }

    @Test
    void passesAHandlerOfAnotherType() {
        assertThat(run(THROW_INT, "_ZTIl", "nop").messages())
                .containsExactly("uncaught-exception: nothing catches an exception of type `int`");
    }

    @Test
    void terminatesWhereNoEntryCoversTheCall() {
        assertThat(run(THROW_INT, "0", "call __cxa_rethrow").messages())
                .singleElement()
                .asString()
                .startsWith("aborted: `std::terminate` is called: an exception of type `int` comes out of a call");
    }

    @Test
    void stopsAtAFrameWithoutTablesAsLinuxDoes() {
        ProgramRun run = ProgramRun.of(PROGRAM.formatted("nop", "push %rbx\n" + THROW_INT, "_ZTIi"), Arch.X86_64, "");

        assertThat(run.findings())
                .extracting(Finding::kind)
                .containsExactlyInAnyOrder(Kind.NO_UNWIND_INFO, Kind.UNCAUGHT_EXCEPTION);
    }

    @Test
    void freesTheObjectAtTheEndOfTheHandler() {
        ProgramRun run = run(THROW_INT, "_ZTIi", "mov %rax, %rbx; call __cxa_end_catch; mov (%rbx), %ebx");

        assertThat(run.findings()).extracting(Finding::kind).containsExactly(Kind.USE_AFTER_FREE);
    }
}

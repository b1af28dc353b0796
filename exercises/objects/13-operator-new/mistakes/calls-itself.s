# `operator new[]` comes back to this `operator new`.
# expect: limit
        .bss
        .globl  blocks_out
        .balign 8
blocks_out:
        .zero   8

        .text
        .globl  _Znwm
_Znwm:
        pushq   %rbx
        movq    %rdi, %rbx
        testq   %rbx, %rbx
        jnz     .Lattempt
        movl    $1, %ebx
.Lattempt:
        movq    %rbx, %rdi
        call    _Znam
        testq   %rax, %rax
        jnz     .Lgranted

        call    _ZSt15get_new_handlerv
        testq   %rax, %rax
        jz      .Lrefused
        call    *%rax
        jmp     .Lattempt
.Lrefused:
        call    _ZSt17__throw_bad_allocv

.Lgranted:
        incq    blocks_out(%rip)
        popq    %rbx
        ret

        .globl  _ZdlPv
_ZdlPv:
        testq   %rdi, %rdi
        jz      .Lnull
        decq    blocks_out(%rip)
        jmp     free
.Lnull:
        ret

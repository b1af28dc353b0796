        .bss
        .globl  blocks_out
        .balign 8
blocks_out:
        .zero   8

        .text
        .globl  _Znwm
# void *operator new(size_t size)
_Znwm:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        movq    %rdi, %rbx
        testq   %rbx, %rbx
        jnz     .Lattempt
        movl    $1, %ebx                # even nothing needs an address of its own
.Lattempt:
        movq    %rbx, %rdi
        call    malloc
        testq   %rax, %rax
        jnz     .Lgranted

        call    _ZSt15get_new_handlerv
        testq   %rax, %rax
        jz      .Lrefused
        call    *%rax                   # it may free some memory
        jmp     .Lattempt
.Lrefused:
        call    _ZSt17__throw_bad_allocv

.Lgranted:
        incq    blocks_out(%rip)
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

        .globl  _ZdlPv
# void operator delete(void *block)
_ZdlPv:
        testq   %rdi, %rdi
        jz      .Lnull
        decq    blocks_out(%rip)
        jmp     free
.Lnull:
        ret

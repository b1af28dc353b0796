# The handler calls with the stack as it found it.
        .bss
        .globl  spare
        .balign 8
spare:  .zero   8

        .text
        .globl  out_of_memory
out_of_memory:
        movq    spare(%rip), %rdi
        testq   %rdi, %rdi
        jz      .Lgive_up
        movq    $0, spare(%rip)
        call    _ZdaPv                  # expect: stack-alignment
        ret
.Lgive_up:
        jmp     _ZSt15set_new_handlerPFvvE

        .globl  keep_spare
keep_spare:
        subq    $8, %rsp
        call    _Znam
        movq    %rax, spare(%rip)
        leaq    out_of_memory(%rip), %rdi
        call    _ZSt15set_new_handlerPFvvE
        addq    $8, %rsp
        ret

# With nothing to free it just returns, and is called again.
# expect: limit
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
        jmp     _ZdaPv
.Lgive_up:
        ret

        .globl  keep_spare
keep_spare:
        subq    $8, %rsp
        call    _Znam
        movq    %rax, spare(%rip)
        leaq    out_of_memory(%rip), %rdi
        call    _ZSt15set_new_handlerPFvvE
        addq    $8, %rsp
        ret

        .bss
        .globl  spare
        .balign 8
spare:  .zero   8

        .text
        .globl  out_of_memory
# void out_of_memory()
out_of_memory:
        movq    spare(%rip), %rdi
        testq   %rdi, %rdi
        jz      .Lgive_up
        movq    $0, spare(%rip)         # the next call must find nothing
        jmp     _ZdaPv                  # it returns to operator new, which tries again
.Lgive_up:
        jmp     _ZSt15set_new_handlerPFvvE # rdi is null

        .globl  keep_spare
# std::new_handler keep_spare(size_t size)
keep_spare:
        .cfi_startproc
        subq    $8, %rsp
        .cfi_adjust_cfa_offset 8
        call    _Znam
        movq    %rax, spare(%rip)
        leaq    out_of_memory(%rip), %rdi
        call    _ZSt15set_new_handlerPFvvE # its result is ours
        addq    $8, %rsp
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

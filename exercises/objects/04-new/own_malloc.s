# A malloc of the program's own, so that a case can watch the library call it. It has room for a few cars.
        .text
        .globl  malloc
malloc:
        .cfi_startproc
        movq    used(%rip), %rax
        addq    %rax, %rdi
        cmpq    $256, %rdi
        ja      .Lfull
        movq    %rdi, used(%rip)
        leaq    room(%rip), %rdx
        addq    %rdx, %rax
        ret
.Lfull:
        xorl    %eax, %eax
        ret
        .cfi_endproc

        .bss
        .balign 16
room:   .zero   256
used:   .zero   8

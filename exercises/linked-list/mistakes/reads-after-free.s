# It takes `next` from a node that it has just freed.
        .globl  drain
drain:  pushq   %rbx
        subq    $16, %rsp
        movq    $0, (%rsp)
        movq    %rdi, %rbx
        jmp     2f
1:      movq    8(%rbx), %rax
        addq    %rax, (%rsp)
        movq    %rbx, %rdi
        call    free
        movq    (%rbx), %rbx            # expect: use-after-free
2:      testq   %rbx, %rbx
        jnz     1b
        movq    (%rsp), %rax
        addq    $16, %rsp
        popq    %rbx
        ret

# It adds the values up, and leaves the nodes.
# expect: leak
        .globl  drain
drain:  xorl    %eax, %eax
        jmp     2f
1:      addq    8(%rdi), %rax
        movq    (%rdi), %rdi
2:      testq   %rdi, %rdi
        jnz     1b
        ret

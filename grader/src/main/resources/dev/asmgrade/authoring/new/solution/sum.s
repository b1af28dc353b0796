        .text
        .globl  sum
# long sum(const long *values, size_t count)
sum:
        xorl    %eax, %eax
        testq   %rsi, %rsi
        jz      .Ldone
.Lnext:
        addq    -8(%rdi,%rsi,8), %rax
        decq    %rsi
        jnz     .Lnext
.Ldone:
        ret

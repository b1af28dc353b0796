# It starts at values[count]. The comment names the finding that `asmgrade verify` must see on that line.
        .text
        .globl  sum
sum:
        xorl    %eax, %eax
.Lnext:
        addq    (%rdi,%rsi,8), %rax     # expect: out-of-bounds
        decq    %rsi
        jns     .Lnext
        ret

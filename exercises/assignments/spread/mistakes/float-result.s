# It returns a float where a double is due.
        .text
        .globl  spread
spread: pxor    %xmm0, %xmm0
        movslq  %esi, %rsi
        testq   %rsi, %rsi
        jle     3f
        cvtsi2sd %rsi, %xmm3
        pxor    %xmm1, %xmm1
        movq    %rsi, %rcx
1:      cvtss2sd -4(%rdi,%rcx,4), %xmm2
        addsd   %xmm2, %xmm1
        loop    1b
        divsd   %xmm3, %xmm1            # the mean
        movq    %rsi, %rcx
2:      cvtss2sd -4(%rdi,%rcx,4), %xmm2
        subsd   %xmm1, %xmm2
        mulsd   %xmm2, %xmm2
        addsd   %xmm2, %xmm0
        loop    2b
        divsd   %xmm3, %xmm0
        sqrtsd  %xmm0, %xmm0
        cvtsd2ss %xmm0, %xmm0           # expect: mismatch
3:      ret

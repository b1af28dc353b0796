# It compares 64 bits, of which the caller set only 32.
        .globl  clamp
clamp:  movq    %rdi, %rax
        cmpq    %rsi, %rax
        cmovl   %rsi, %rax
        cmpq    %rdx, %rax
        cmovg   %rdx, %rax
        ret
# expect: uninitialised

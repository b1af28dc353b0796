# It hands the work to printf.
        .text
        .globl  say

say:
        xorl    %eax, %eax
        jmp     printf                  # expect: rule

        .text
        .globl  clamp
# int clamp(int value, int low, int high)
clamp:
        movl    %edi, %eax
        cmpl    %esi, %eax
        cmovl   %esi, %eax
        cmpl    %edx, %eax
        cmovg   %edx, %eax
        ret

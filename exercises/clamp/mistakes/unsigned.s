# It compares without sign, so -3 counts as a huge number.
# expect: mismatch
        .globl  clamp
clamp:  movl    %edi, %eax
        cmpl    %esi, %eax
        cmovb   %esi, %eax
        cmpl    %edx, %eax
        cmova   %edx, %eax
        ret

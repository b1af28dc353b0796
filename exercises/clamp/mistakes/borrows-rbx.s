# It uses rbx, and does not give it back.
        .globl  clamp
clamp:  movl    %edi, %ebx              # expect: callee-saved
        cmpl    %esi, %ebx
        cmovl   %esi, %ebx
        cmpl    %edx, %ebx
        cmovg   %edx, %ebx
        movl    %ebx, %eax
        ret

        .text
        .globl  _start
_start: xorl    %esi, %esi
        xorl    %edi, %edi
        xorl    %ecx, %ecx
compare:
        cmpl    left_count, %esi
        jae     done
        cmpl    right_count, %edi
        jae     done
        movl    left(,%rsi,4), %eax
        cmpl    right(,%rdi,4), %eax
        jg      next_right
        leal    1(%rsi), %esi
        jl      compare
        movl    %eax, common(,%rcx,4)
        incl    %ecx
next_right:
        incl    %edi
        jmp     compare
done:   movl    %ecx, found

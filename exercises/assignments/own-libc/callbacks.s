# What the cases pass to own_remove.
        .text
        .globl  by_first_letter, release_word
by_first_letter:
        movzbl  (%rdi), %eax
        movzbl  (%rsi), %ecx
        subl    %ecx, %eax
        ret
release_word:
        jmp     free

# What the cases pass as function pointers.
        .text
        .globl  lend, take_back, append_digit
lend:   jmp     malloc
take_back:
        jmp     free
append_digit:
        imulq   $10, %rdi, %rax
        addq    %rsi, %rax
        ret

        .section .rodata
        .globl  greeting
greeting:
        .asciz  "Hello, %s!\n"

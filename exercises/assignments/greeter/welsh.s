        .section .rodata
        .globl  greeting
greeting:
        .asciz  "Bore da, %s.\n"

; It leaves the work to the C library.
        global  own_copy
        extern  strcpy
        section .text

own_copy:
        jmp     strcpy wrt ..plt        ; expect: rule

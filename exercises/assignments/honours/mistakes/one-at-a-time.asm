; It curves a mark at a time.
; expect: rule
        global  curve
        extern  malloc, strdup
        struc   Entry
.mark:  resb    8
.name:  resq    1
.year:  resw    4
        endstruc
        section .text

curve:
        add     [rdi + rsi - 1], dl
        sbb     al, al
        or      [rdi + rsi - 1], al
        dec     rsi
        jnz     curve
        ret

; It compares bytes with sign.
; expect: mismatch
        global  own_compare
        extern  malloc, free, __errno_location
        section .text

own_compare:
        movsx   eax, byte [rdi]
        movsx   ecx, byte [rsi]
        inc     rdi
        inc     rsi
        sub     eax, ecx
        jnz     .done
        test    ecx, ecx
        jnz     own_compare
.done:  ret

; It counts in a loop.
; expect: rule
        global  ones
        section .text

ones:
        xor     eax, eax
.next:  shr     rdi, 1
        adc     eax, 0
        test    rdi, rdi
        jnz     .next
.done:  ret

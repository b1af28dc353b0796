; It recurses for every bit, which is right, and too slow.
; expect: rule
        global  ones
        section .text

ones:
        xor     eax, eax
        test    rdi, rdi
        jz      .done
        push    rdi
        shr     rdi, 1
        call    ones
        pop     rdi
        and     edi, 1
        add     rax, rdi
.done:  ret

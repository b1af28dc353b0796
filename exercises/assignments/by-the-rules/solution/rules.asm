        global  scale, factorial, ones, reverse
        section .text

scale:
        xor     eax, eax
.add:   sub     rsi, 1
        jc      .done
        add     rax, rdi
        jmp     .add
.done:  ret

factorial:
        mov     eax, 1
        test    rdi, rdi
        jz      .done
        push    rdi
        dec     rdi
        call    factorial
        mov     rdi, rax
        mov     rsi, [rsp]
        call    scale
        pop     rdi
.done:  ret

ones:
        xor     eax, eax
        test    rdi, rdi
        jz      .done
        push    rdi
        dec     rdi
        and     rdi, [rsp]
        call    ones
        inc     rax
        pop     rdi
.done:  ret

reverse:
        lea     rsi, [rdi + 4 * rsi - 4]
.swap:  cmp     rdi, rsi
        jae     .done
        mov     eax, [rdi]
        xchg    eax, [rsi]
        mov     [rdi], eax
        add     rdi, 4
        sub     rsi, 4
        jmp     .swap
.done:  ret

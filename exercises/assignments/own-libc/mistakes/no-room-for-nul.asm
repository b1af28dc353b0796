; The clone has no room for its terminator.
        global  own_copy, own_clone
        extern  malloc, free, __errno_location
        section .text

own_copy:
        mov     rax, rdi
.next:  mov     cl, [rsi]
        mov     [rdi], cl               ; expect: out-of-bounds
        inc     rsi
        inc     rdi
        test    cl, cl
        jnz     .next
        ret

own_clone:
        push    rdi
        xor     eax, eax
.count: inc     rax
        cmp     byte [rdi + rax - 1], 0
        jne     .count
        lea     rdi, [rax - 1]
        call    malloc wrt ..plt
        pop     rsi
        mov     rdi, rax
        test    rax, rax
        jnz     own_copy
        ret

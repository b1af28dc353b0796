        global  own_compare, own_copy, own_clone, own_write, own_remove
        extern  malloc, free, __errno_location
        section .text

own_compare:
        movzx   eax, byte [rdi]
        movzx   ecx, byte [rsi]
        inc     rdi
        inc     rsi
        sub     eax, ecx
        jnz     .done
        test    ecx, ecx
        jnz     own_compare
.done:  ret

own_copy:
        mov     rax, rdi
.next:  mov     cl, [rsi]
        mov     [rdi], cl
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
        mov     rdi, rax
        call    malloc wrt ..plt
        pop     rsi
        mov     rdi, rax
        test    rax, rax
        jnz     own_copy
        ret

own_write:
        mov     eax, 1
        syscall
        test    rax, rax
        jns     .done
        neg     rax
        push    rax
        call    __errno_location wrt ..plt
        pop     rcx
        mov     [rax], ecx
        mov     rax, -1
.done:  ret

own_remove:
        push    rbx
        push    rbp
        push    rsi
        push    rdx
        push    rcx
        mov     rbx, rdi                ; where the pointer to the next link lies
.next:  mov     rbp, [rbx]
        test    rbp, rbp
        jz      .done
        mov     rdi, [rbp]
        mov     rsi, [rsp + 16]
        call    [rsp + 8]
        test    eax, eax
        jz      .drop
        lea     rbx, [rbp + 8]
        jmp     .next
.drop:  mov     rax, [rbp + 8]
        mov     [rbx], rax
        mov     rdi, [rbp]
        call    [rsp]
        mov     rdi, rbp
        call    free wrt ..plt
        jmp     .next
.done:  add     rsp, 24
        pop     rbp
        pop     rbx
        ret

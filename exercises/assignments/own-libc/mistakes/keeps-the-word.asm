; It frees the link, but not its word.
; expect: call-order
        global  own_remove
        extern  malloc, free, __errno_location
        section .text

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
        mov     rdi, rbp
        call    free wrt ..plt
        jmp     .next
.done:  add     rsp, 24
        pop     rbp
        pop     rbx
        ret

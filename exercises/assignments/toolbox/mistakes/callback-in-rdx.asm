; It keeps the callback in rdx, which the callback may change.
; expect: uninitialised
        default rel
        global  put, fold
        section .rodata
units:  dq      1000.0, 1000000.0, 4546.09
        section .text

put:
        push    rdi
        push    rsi
        sub     rsp, 8
        mov     edi, 16
        call    rdx
        add     rsp, 8
        pop     qword [rax + 8]
        pop     qword [rax]
        ret

fold:
        push    rbx
        push    rbp
        sub     rsp, 8
        mov     rbx, rdi
        mov     rax, rsi
.next:  test    rbx, rbx
        jz      .done
        mov     rdi, rax
        mov     rsi, [rbx + 8]
        mov     rbx, [rbx]
        call    rdx
        jmp     .next
.done:  add     rsp, 8
        pop     rbp
        pop     rbx
        ret

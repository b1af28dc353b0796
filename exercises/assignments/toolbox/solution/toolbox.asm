        default rel
        global  put, take, fold, volume, is_cube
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

take:
        push    qword [rdi]
        call    rsi
        pop     rax
        ret

fold:
        push    rbx
        push    rbp
        sub     rsp, 8
        mov     rbx, rdi
        mov     rbp, rdx
        mov     rax, rsi
.next:  test    rbx, rbx
        jz      .done
        mov     rdi, rax
        mov     rsi, [rbx + 8]
        mov     rbx, [rbx]
        call    rbp
        jmp     .next
.done:  add     rsp, 8
        pop     rbp
        pop     rbx
        ret

volume:
        movsd   xmm0, [rsp + 8]
        mulsd   xmm0, [rsp + 16]
        mulsd   xmm0, [rsp + 24]
        lea     rax, [units]
        mov     edi, edi
        divsd   xmm0, [rax + 8 * rdi]
        cvtsd2ss xmm0, xmm0
        ret

is_cube:
        movsd   xmm0, [rsp + 16]
        ucomisd xmm0, [rsp + 8]
        sete    al
        ucomisd xmm0, [rsp + 24]
        sete    cl
        and     al, cl
        ret

        global  honours, curve
        extern  malloc, strdup
        struc   Entry
.mark:  resb    8
.name:  resq    1
.year:  resw    4
        endstruc
        section .text

honours:
        push    rbx
        push    rbp
        push    r12
        push    r13
        mov     rbx, rdi
        mov     ebp, esi
        mov     r12d, edx
        lea     rdi, [8 * rbp + 8]
        sub     rsp, 8
        call    malloc wrt ..plt
        mov     [rsp], rax
        mov     r13, rax
.next:  sub     ebp, 1
        jc      .done
        cmp     [rbx + Entry.mark], r12b
        jb      .skip
        mov     rdi, [rbx + Entry.name]
        call    strdup wrt ..plt
        mov     [r13], rax
        add     r13, 8
.skip:  add     rbx, Entry_size
        jmp     .next
.done:  mov     qword [r13], 0
        pop     rax
        pop     r13
        pop     r12
        pop     rbp
        pop     rbx
        ret

curve:
        movd    xmm1, edx
        pxor    xmm0, xmm0
        pshufb  xmm1, xmm0
.next:  movdqu  xmm0, [rdi + rsi - 16]
        paddusb xmm0, xmm1
        movdqu  [rdi + rsi - 16], xmm0
        sub     rsi, 16
        jnz     .next
        ret

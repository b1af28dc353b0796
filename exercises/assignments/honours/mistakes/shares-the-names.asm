; It stores the entries' own pointers, in place of copies.
; expect: mismatch
        global  honours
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
        mov     rax, [rbx + Entry.name]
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

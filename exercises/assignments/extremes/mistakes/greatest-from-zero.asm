; The greatest starts at 0, which is wrong when all are negative.
; expect: mismatch
        default rel
        global  main
        extern  scanf, printf, puts

        section .rodata
number: db      "%ld", 0
report: db      "%ld numbers, from %ld to %ld", 10, 0
none:   db      "no numbers", 0

        section .text
main:   push    rbx
        push    r12
        push    r13
        sub     rsp, 16
        xor     ebx, ebx                ; the count
        mov     r12, 0x7fffffffffffffff ; the least
        xor     r13d, r13d              ; the greatest
.read:  lea     rdi, [number]
        mov     rsi, rsp
        xor     eax, eax
        call    scanf wrt ..plt
        cmp     eax, 1
        jne     .done
        inc     rbx
        cmp     [rsp], r12
        cmovl   r12, [rsp]
        cmp     [rsp], r13
        cmovg   r13, [rsp]
        jmp     .read
.done:  test    rbx, rbx
        jz      .empty
        lea     rdi, [report]
        mov     rsi, rbx
        mov     rdx, r12
        mov     rcx, r13
        xor     eax, eax
        call    printf wrt ..plt
        xor     eax, eax
        jmp     .leave
.empty: lea     rdi, [none]
        call    puts wrt ..plt
        mov     eax, 1
.leave: add     rsp, 16
        pop     r13
        pop     r12
        pop     rbx
        ret

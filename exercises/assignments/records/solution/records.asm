        default rel
        global  open_both, next_record, copy_reversed
SIZE    equ     800000

%macro  complain 1
        section .rodata
%%text: db      %1, 10
%%end:
        section .text
        lea     rsi, [%%text]
        mov     edx, %%end - %%text
        mov     edi, 1
        mov     eax, 1
        syscall
        xor     eax, eax
        ret
%endmacro

        section .bss
buffer: resb    SIZE
place:  resq    1
filled: resq    1

        section .text
open_both:
        cmp     edi, 3
        jne     .usage
        mov     r8, rsi
        mov     r9, rcx
        mov     rdi, [r8 + 8]
        xor     esi, esi
        mov     eax, 2
        syscall
        test    eax, eax
        js      .no_input
        mov     [rdx], eax
        mov     rdi, [r8 + 16]
        mov     esi, 644o
        mov     eax, 85
        syscall
        test    eax, eax
        js      .no_output
        mov     [r9], eax
        mov     eax, 1
        ret
.usage: complain "usage: records IN OUT"
.no_input:
        complain "cannot open the input"
.no_output:
        mov     edi, [rdx]
        mov     eax, 3                  ; close
        syscall
        complain "cannot create the output"

next_record:
        mov     r8, rsi
        lea     rsi, [buffer]
        mov     rcx, [place]
        cmp     rcx, [filled]
        jb      .take
        mov     edx, SIZE
        xor     eax, eax
        syscall
        test    rax, rax
        jle     .none
        mov     [filled], rax
        xor     ecx, ecx
.take:  mov     eax, [rsi + rcx]
        mov     [r8], eax
        add     rcx, 4
        mov     [place], rcx
        mov     eax, 1
        ret
.none:  xor     eax, eax
        ret

copy_reversed:
        push    rdi
        push    rsi
        push    rax                     ; room for a record
.next:  mov     edi, [rsp + 16]
        mov     rsi, rsp
        call    next_record
        test    al, al
        jz      .close
        mov     eax, [rsp]
        bswap   eax
        mov     [rsp], eax
        mov     edi, [rsp + 8]
        mov     rsi, rsp
        mov     edx, 4
        mov     eax, 1
        syscall
        jmp     .next
.close: pop     rax
%rep 2
        pop     rdi
        mov     eax, 3
        syscall
%endrep
        ret

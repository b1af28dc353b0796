; It does not close the input when the output fails.
; expect: mismatch
        default rel
        global  open_both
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
        complain "cannot create the output"

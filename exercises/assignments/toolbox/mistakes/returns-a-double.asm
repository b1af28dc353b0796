; It does not narrow its result to a float.
; expect: mismatch
        default rel
        global  volume
        section .rodata
units:  dq      1000.0, 1000000.0, 4546.09
        section .text

volume:
        movsd   xmm0, [rsp + 8]
        mulsd   xmm0, [rsp + 16]
        mulsd   xmm0, [rsp + 24]
        lea     rax, [units]
        mov     edi, edi
        divsd   xmm0, [rax + 8 * rdi]
        ret

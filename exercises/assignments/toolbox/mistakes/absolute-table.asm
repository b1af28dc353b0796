; An index leaves no room for rip, so this address is absolute in spite of `default rel`.
        default rel
        global  volume
        section .rodata
units:  dq      1000.0, 1000000.0, 4546.09
        section .text

volume:
        movsd   xmm0, [rsp + 8]
        mulsd   xmm0, [rsp + 16]
        mulsd   xmm0, [rsp + 24]
        mov     edi, edi
        divsd   xmm0, [units + 8 * rdi]         ; expect: link
        cvtsd2ss xmm0, xmm0
        ret

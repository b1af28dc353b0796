; Its true is 255.
        default rel
        global  is_cube
        section .rodata
units:  dq      1000.0, 1000000.0, 4546.09
        section .text

is_cube:
        movsd   xmm0, [rsp + 16]
        ucomisd xmm0, [rsp + 8]
        sete    al
        ucomisd xmm0, [rsp + 24]
        sete    cl
        and     al, cl
        neg     al                      ; expect: mismatch
        ret

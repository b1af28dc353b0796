# Point::Point(int x, int y). Like any function, it may leave anything in rax.
        .text
        .globl  _ZN5PointC1Eii, _ZN5PointC2Eii
_ZN5PointC1Eii:
_ZN5PointC2Eii:
        .cfi_startproc
        movl    %esi, (%rdi)
        movl    %edx, 4(%rdi)
        ret
        .cfi_endproc

# A constructor returns nothing, so rax need not survive it.
        .globl  make_point
make_point:
        subq    $8, %rsp
        movl    %edi, (%rsp)
        movl    %esi, 4(%rsp)
        movl    $8, %edi
        call    _Znwm
        movq    %rax, %rdi
        movl    (%rsp), %esi
        movl    4(%rsp), %edx
        call    _ZN5PointC1Eii
        addq    $8, %rsp
        ret                             # expect: uninitialised

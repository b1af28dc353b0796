# It fills the fields in itself.
# expect: call-order
        .globl  make_point
make_point:
        subq    $8, %rsp
        movl    %edi, (%rsp)
        movl    %esi, 4(%rsp)
        movl    $8, %edi
        call    _Znwm
        popq    (%rax)
        ret

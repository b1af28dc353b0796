# Two pushes leave the stack 8 bytes short of a multiple of 16.
        .globl  make_point
make_point:
        pushq   %rsi
        pushq   %rdi
        movl    $8, %edi
        call    _Znwm                   # expect: stack-alignment
        popq    %rsi
        popq    %rdx
        pushq   %rax
        movq    %rax, %rdi
        call    _ZN5PointC1Eii
        popq    %rax
        ret

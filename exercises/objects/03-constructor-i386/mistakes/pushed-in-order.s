# The last argument must be pushed first.
# expect: mismatch
        .text
        .globl  _ZN8FractionC1Eii
_ZN8FractionC1Eii:
        movl    4(%esp), %eax
        movl    8(%esp), %edx
        movl    %edx, (%eax)
        movl    12(%esp), %edx
        movl    %edx, 4(%eax)
        ret

        .globl  _ZN8FractionC1Es
_ZN8FractionC1Es:
        movl    4(%esp), %eax
        movswl  8(%esp), %edx
        movl    %edx, (%eax)
        movl    $1, 4(%eax)
        ret

        .globl  round_down
round_down:
        pushl   %ebp
        movl    %esp, %ebp
        subl    $12, %esp

        pushl   8(%ebp)
        pushl   12(%ebp)
        leal    -8(%ebp), %eax
        pushl   %eax
        call    _ZN8FractionC1Eii

        leal    -8(%ebp), %eax
        movl    %eax, (%esp)
        call    _ZNK8Fraction5floorEv
        leave
        ret

        .text
        .globl  _ZNK8Fraction5floorEv
# int Fraction::floor() const, for a positive `bottom`
_ZNK8Fraction5floorEv:
        .cfi_startproc
        movl    4(%esp), %ecx
        movl    (%ecx), %eax
        cltd
        idivl   4(%ecx)
        sarl    $31, %edx               # a negative remainder takes one off
        addl    %edx, %eax
        ret
        .cfi_endproc

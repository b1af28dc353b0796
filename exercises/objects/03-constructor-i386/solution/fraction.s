        .text
# Fraction::Fraction(int top, int bottom)
        .globl  _ZN8FractionC1Eii
_ZN8FractionC1Eii:
        movl    4(%esp), %eax           # this
        movl    8(%esp), %edx
        movl    %edx, (%eax)            # this->top
        movl    12(%esp), %edx
        movl    %edx, 4(%eax)           # this->bottom
        ret

# Fraction::Fraction(short whole)
        .globl  _ZN8FractionC1Es
_ZN8FractionC1Es:
        movl    4(%esp), %eax
        movswl  8(%esp), %edx           # widen it, with its sign
        movl    %edx, (%eax)
        movl    $1, 4(%eax)
        ret

        .globl  round_down
# int round_down(int top, int bottom)
round_down:
        pushl   %ebp
        movl    %esp, %ebp
        subl    $12, %esp               # fraction at -8(%ebp); 4 more align the calls to 16

        pushl   12(%ebp)                # bottom
        pushl   8(%ebp)                 # top
        leal    -8(%ebp), %eax
        pushl   %eax                    # this
        call    _ZN8FractionC1Eii

        leal    -8(%ebp), %eax          # the callee owned the slot, so fill it again
        movl    %eax, (%esp)
        call    _ZNK8Fraction5floorEv
        leave                           # drops the object and the arguments
        ret

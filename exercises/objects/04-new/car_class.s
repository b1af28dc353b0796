        .text
        .globl  _ZN3CarC1Ei, _ZN3CarC2Ei
# Car::Car(int seats) : next(nullptr), seats(seats) {}
_ZN3CarC1Ei:
_ZN3CarC2Ei:
        .cfi_startproc
        movq    $0, (%rdi)
        movl    %esi, 8(%rdi)
        ret
        .cfi_endproc

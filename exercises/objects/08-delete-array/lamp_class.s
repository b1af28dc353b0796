        .text
        .globl  _ZN4LampD1Ev, _ZN4LampD2Ev
# Lamp::~Lamp()
_ZN4LampD1Ev:
_ZN4LampD2Ev:
        .cfi_startproc
        movq    $0, (%rdi)
        ret
        .cfi_endproc

        .text
        .globl  _ZN4LampC1Ev, _ZN4LampC2Ev
# Lamp::Lamp(), which takes the next serial number
_ZN4LampC1Ev:
_ZN4LampC2Ev:
        .cfi_startproc
        incq    made(%rip)
        movq    made(%rip), %rax
        movq    %rax, (%rdi)
        movq    $0, 8(%rdi)
        ret
        .cfi_endproc

        .globl  _ZN4LampD1Ev, _ZN4LampD2Ev
# Lamp::~Lamp()
_ZN4LampD1Ev:
_ZN4LampD2Ev:
        .cfi_startproc
        movq    $0, (%rdi)
        ret
        .cfi_endproc

        .bss
        .balign 8
made:   .zero   8

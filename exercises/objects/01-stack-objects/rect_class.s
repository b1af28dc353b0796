        .text
        .globl  _ZN4RectC1Eii, _ZN4RectC2Eii
# Rect::Rect(int width, int height). For the cases, it notes whether `this` is in a caller's frame.
_ZN4RectC1Eii:
_ZN4RectC2Eii:
        .cfi_startproc
        movl    %esi, (%rdi)
        movl    %edx, 4(%rdi)
        subq    %rsp, %rdi
        cmpq    $65536, %rdi
        setb    built_on_stack(%rip)
        ret
        .cfi_endproc

        .globl  _ZN4Rect4growEi
# void Rect::grow(int margin), on all four sides
_ZN4Rect4growEi:
        .cfi_startproc
        addl    %esi, %esi
        addl    %esi, (%rdi)
        addl    %esi, 4(%rdi)
        ret
        .cfi_endproc

        .globl  _ZN4RectD1Ev, _ZN4RectD2Ev
# Rect::~Rect(), which wipes the fields
_ZN4RectD1Ev:
_ZN4RectD2Ev:
        .cfi_startproc
        movq    $0, (%rdi)
        ret
        .cfi_endproc

        .bss
        .globl  built_on_stack
built_on_stack:
        .zero   1

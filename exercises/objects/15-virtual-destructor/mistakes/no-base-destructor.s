# The `Widget` part is never destroyed.
# expect: call-order
        .text
        .globl  dismiss
dismiss:
        testq   %rdi, %rdi
        jz      .Lnull
        movq    (%rdi), %rax
        jmp     *8(%rax)
.Lnull:
        ret

        .globl  _ZN5LabelD1Ev
_ZN5LabelD1Ev:
        pushq   %rdi
        movq    16(%rdi), %rdi
        call    _ZdaPv
        popq    %rdi
        ret

        .globl  _ZN5LabelD0Ev
_ZN5LabelD0Ev:
        pushq   %rdi
        call    _ZN5LabelD1Ev
        popq    %rdi
        movl    $24, %esi
        jmp     _ZdlPvm

        .section .data.rel.ro, "aw"
        .balign 8
        .globl  _ZTV5Label
_ZTV5Label:
        .quad   0
        .quad   _ZTI5Label
        .quad   _ZN5LabelD1Ev
        .quad   _ZN5LabelD0Ev

_ZTI5Label:
        .quad   _ZTVN10__cxxabiv120__si_class_type_infoE+16, .Lname, _ZTI6Widget
.Lname: .string "5Label"

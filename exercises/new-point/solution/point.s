        .text
        .globl  make_point
# Point *make_point(int x, int y)
make_point:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        subq    $16, %rsp
        .cfi_adjust_cfa_offset 16
        movl    %edi, (%rsp)
        movl    %esi, 4(%rsp)

        movl    $8, %edi                # step one: the memory
        call    _Znwm
        movq    %rax, %rbx

        movq    %rbx, %rdi              # step two: the object
        movl    (%rsp), %esi
        movl    4(%rsp), %edx
        call    _ZN5PointC1Eii

        movq    %rbx, %rax
        addq    $16, %rsp
        .cfi_adjust_cfa_offset -16
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

        .text
        .globl  add_two
# Car *add_two(Car *last, int first_seats, int second_seats)
add_two:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        pushq   %r12
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r12, 0
        pushq   %r13
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r13, 0
        movq    %rdi, %rbx              # the car at the end of the train
        movl    %esi, %r12d
        movl    %edx, %r13d

        movl    $16, %edi               # 8 + 4, padded to a multiple of 8
        call    _Znwm
        movl    %r12d, %esi
        movq    %rax, %r12              # the address must outlive the next call
        movq    %rax, %rdi
        call    _ZN3CarC1Ei
        movq    %r12, (%rbx)            # last->next

        movl    $16, %edi
        call    _Znwm
        movq    %rax, %rbx
        movq    %rax, %rdi
        movl    %r13d, %esi
        call    _ZN3CarC1Ei
        movq    %rbx, (%r12)            # last->next->next

        movq    %rbx, %rax
        popq    %r13
        .cfi_adjust_cfa_offset -8
        popq    %r12
        .cfi_adjust_cfa_offset -8
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

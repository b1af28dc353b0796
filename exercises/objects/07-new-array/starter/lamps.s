        .text
        .globl  make_lamps
# Lamp *make_lamps(size_t count)
make_lamps:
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
        # Your code goes here.
        popq    %r13
        .cfi_adjust_cfa_offset -8
        popq    %r12
        .cfi_adjust_cfa_offset -8
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

        .globl  make_levels
# int *make_levels(size_t count)
make_levels:
        .cfi_startproc
        subq    $8, %rsp
        .cfi_adjust_cfa_offset 8
        # Your code goes here.
        addq    $8, %rsp
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

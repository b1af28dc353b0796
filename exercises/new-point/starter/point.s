        .text
        .globl  make_point
# Point *make_point(int x, int y)
make_point:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        # Your code goes here.
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

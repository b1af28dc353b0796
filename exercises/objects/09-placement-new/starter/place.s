        .text
        .globl  build_in
# Token *build_in(char *pool, size_t slot, long id)
build_in:
        # Your code goes here.
        ret

        .globl  build_row
# Token *build_row(void *place, size_t count)
build_row:
        # Your code goes here.
        ret

        .globl  borrow
# long borrow(long id)
borrow:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        pushq   %r12
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r12, 0
        subq    $8, %rsp
        .cfi_adjust_cfa_offset 8
        # Your code goes here.
        addq    $8, %rsp
        .cfi_adjust_cfa_offset -8
        popq    %r12
        .cfi_adjust_cfa_offset -8
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

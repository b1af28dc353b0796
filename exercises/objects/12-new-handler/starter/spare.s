        .bss
        .globl  spare
        .balign 8
spare:  .zero   8

        .text
        .globl  out_of_memory
# void out_of_memory()
out_of_memory:
        # Your code goes here.

        .globl  keep_spare
# std::new_handler keep_spare(size_t size)
keep_spare:
        .cfi_startproc
        subq    $8, %rsp
        .cfi_adjust_cfa_offset 8
        # Your code goes here.
        addq    $8, %rsp
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

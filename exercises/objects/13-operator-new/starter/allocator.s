        .bss
        .globl  blocks_out
        .balign 8
blocks_out:
        .zero   8

        .text
        .globl  _Znwm
# void *operator new(size_t size)
_Znwm:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        # Your code goes here.
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

        .globl  _ZdlPv
# void operator delete(void *block)
_ZdlPv:
        # Your code goes here.
        ret

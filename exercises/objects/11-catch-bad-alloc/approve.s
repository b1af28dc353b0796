        .text
        .globl  approve
# void approve(size_t size). It approves of everything, unless a case makes it throw.
approve:
        .cfi_startproc
        ret
        .cfi_endproc

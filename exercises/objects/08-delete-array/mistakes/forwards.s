# The elements must go in the opposite order to their construction.
        .text
        .globl  drop_lamps
drop_lamps:
        testq   %rdi, %rdi
        jz      .Lnull
        pushq   %rbx
        pushq   %r12
        subq    $8, %rsp
        movq    %rdi, %r12
        movq    %rdi, (%rsp)
        movq    -8(%rdi), %rbx
        shlq    $4, %rbx
        addq    %r12, %rbx
.Lprevious:
        cmpq    %rbx, (%rsp)
        je      .Lfree
        movq    (%rsp), %rdi
        addq    $16, (%rsp)
        call    _ZN4LampD1Ev            # expect: call-order
        jmp     .Lprevious
.Lfree:
        leaq    -8(%r12), %rdi
        call    _ZdaPv
        addq    $8, %rsp
        popq    %r12
        popq    %rbx
.Lnull:
        ret

        .globl  drop_levels
drop_levels:
        jmp     _ZdaPv

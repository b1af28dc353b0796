# An array of `int` has no cookie to step back over.
        .text
        .globl  drop_lamps
drop_lamps:
        testq   %rdi, %rdi
        jz      .Lnull
        pushq   %rbx
        pushq   %r12
        subq    $8, %rsp
        movq    %rdi, %r12
        movq    -8(%rdi), %rbx
        shlq    $4, %rbx
        addq    %r12, %rbx
.Lprevious:
        cmpq    %r12, %rbx
        je      .Lfree
        subq    $16, %rbx
        movq    %rbx, %rdi
        call    _ZN4LampD1Ev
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
        subq    $8, %rdi
        jmp     _ZdaPv                  # expect: invalid-free

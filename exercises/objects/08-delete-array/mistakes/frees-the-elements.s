# The block starts at the cookie.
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
        movq    %r12, %rdi
        call    _ZdaPv                  # expect: invalid-free
        addq    $8, %rsp
        popq    %r12
        popq    %rbx
.Lnull:
        ret

        .globl  drop_levels
drop_levels:
        jmp     _ZdaPv

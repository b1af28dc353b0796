        .text
        .globl  drop_lamps
# void drop_lamps(Lamp *lamps)
drop_lamps:
        testq   %rdi, %rdi
        jz      .Lnull
        pushq   %rbx
        pushq   %r12
        subq    $8, %rsp
        movq    %rdi, %r12              # the first lamp
        movq    -8(%rdi), %rbx          # the cookie
        shlq    $4, %rbx
        addq    %r12, %rbx              # just past the last lamp
.Lprevious:
        cmpq    %r12, %rbx
        je      .Lfree
        subq    $16, %rbx
        movq    %rbx, %rdi
        call    _ZN4LampD1Ev
        jmp     .Lprevious
.Lfree:
        leaq    -8(%r12), %rdi          # what operator new[] returned
        call    _ZdaPv
        addq    $8, %rsp
        popq    %r12
        popq    %rbx
.Lnull:
        ret

        .globl  drop_levels
# void drop_levels(int *levels)
drop_levels:
        jmp     _ZdaPv                  # it accepts null

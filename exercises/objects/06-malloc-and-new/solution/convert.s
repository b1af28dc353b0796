        .text
        .globl  to_sample
# Sample *to_sample(Reading *reading)
to_sample:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        pushq   %r12
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r12, 0
        subq    $8, %rsp
        .cfi_adjust_cfa_offset 8
        movq    %rdi, %rbx
        movl    $16, %edi
        call    _Znwm                   # throws, so there is no null to test
        movq    %rax, %r12

        movq    %r12, %rdi
        movl    (%rbx), %esi
        movl    4(%rbx), %edx
        call    _ZN6SampleC1Eii

        movq    %rbx, %rdi              # from malloc, so to free; no destructor
        call    free
        movq    %r12, %rax
        addq    $8, %rsp
        .cfi_adjust_cfa_offset -8
        popq    %r12
        .cfi_adjust_cfa_offset -8
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

        .globl  to_reading
# Reading *to_reading(Sample *sample)
to_reading:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        pushq   %r12
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r12, 0
        subq    $8, %rsp
        .cfi_adjust_cfa_offset 8
        movq    %rdi, %rbx
        movl    $8, %edi
        call    malloc
        testq   %rax, %rax
        jz      .Ldone                  # the null in rax is our result too
        movq    %rax, %r12

        movq    (%rbx), %rax            # no constructor: we fill in both ints, in one move
        movq    %rax, (%r12)

        movq    %rbx, %rdi              # from new, so both steps of delete
        call    _ZN6SampleD1Ev
        movq    %rbx, %rdi
        movl    $16, %esi
        call    _ZdlPvm
        movq    %r12, %rax
.Ldone:
        addq    $8, %rsp
        .cfi_adjust_cfa_offset -8
        popq    %r12
        .cfi_adjust_cfa_offset -8
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

# `malloc` does not clear the field that is left out.
# expect: uninitialised
        .text
        .globl  to_sample
to_sample:
        pushq   %rbx
        pushq   %r12
        subq    $8, %rsp
        movq    %rdi, %rbx
        movl    $16, %edi
        call    _Znwm
        movq    %rax, %r12

        movq    %r12, %rdi
        movl    (%rbx), %esi
        movl    4(%rbx), %edx
        call    _ZN6SampleC1Eii

        movq    %rbx, %rdi
        call    free
        movq    %r12, %rax
        addq    $8, %rsp
        popq    %r12
        popq    %rbx
        ret

        .globl  to_reading
to_reading:
        pushq   %rbx
        pushq   %r12
        subq    $8, %rsp
        movq    %rdi, %rbx
        movl    $8, %edi
        call    malloc
        testq   %rax, %rax
        jz      .Ldone
        movq    %rax, %r12

        movl    (%rbx), %eax
        movl    %eax, (%r12)

        movq    %rbx, %rdi
        call    _ZN6SampleD1Ev
        movq    %rbx, %rdi
        movl    $16, %esi
        call    _ZdlPvm
        movq    %r12, %rax
.Ldone:
        addq    $8, %rsp
        popq    %r12
        popq    %rbx
        ret

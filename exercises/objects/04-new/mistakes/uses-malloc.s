# `malloc` does not throw, and its blocks cannot be deleted.
# expect: call-order
        .text
        .globl  add_two
add_two:
        pushq   %rbx
        pushq   %r12
        pushq   %r13
        movq    %rdi, %rbx
        movl    %esi, %r12d
        movl    %edx, %r13d

        movl    $16, %edi
        call    malloc
        movl    %r12d, %esi
        movq    %rax, %r12
        movq    %rax, %rdi
        call    _ZN3CarC1Ei
        movq    %r12, (%rbx)

        movl    $16, %edi
        call    malloc
        movq    %rax, %rbx
        movq    %rax, %rdi
        movl    %r13d, %esi
        call    _ZN3CarC1Ei
        movq    %rbx, (%r12)

        movq    %rbx, %rax
        popq    %r13
        popq    %r12
        popq    %rbx
        ret

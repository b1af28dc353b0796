# When the second `new` throws, nothing owns the first car.
# expect: mismatch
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
        call    _Znwm
        movl    %r12d, %esi
        movq    %rax, %r12
        movq    %rax, %rdi
        call    _ZN3CarC1Ei

        movl    $16, %edi
        call    _Znwm
        movq    %r12, (%rbx)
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

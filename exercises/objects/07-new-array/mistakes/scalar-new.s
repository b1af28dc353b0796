# The block of an array must come from `operator new[]`.
# expect: call-order
        .text
        .globl  make_lamps
make_lamps:
        pushq   %rbx
        pushq   %r12
        pushq   %r13
        movabsq $0x07ffffffffffffff, %rax
        cmpq    %rax, %rdi
        jbe     .Llamps_fit
        call    __cxa_throw_bad_array_new_length
.Llamps_fit:
        movq    %rdi, %r12
        shlq    $4, %rdi
        addq    $8, %rdi
        call    _Znwm
        movq    %r12, (%rax)
        leaq    8(%rax), %r13

        movq    %r13, %rbx
.Lnext:
        testq   %r12, %r12
        jz      .Lbuilt
        movq    %rbx, %rdi
        call    _ZN4LampC1Ev
        addq    $16, %rbx
        decq    %r12
        jmp     .Lnext
.Lbuilt:
        movq    %r13, %rax
        popq    %r13
        popq    %r12
        popq    %rbx
        ret

        .globl  make_levels
make_levels:
        subq    $8, %rsp
        movabsq $0x1fffffffffffffff, %rax
        cmpq    %rax, %rdi
        jbe     .Llevels_fit
        call    __cxa_throw_bad_array_new_length
.Llevels_fit:
        shlq    $2, %rdi
        call    _Znam
        addq    $8, %rsp
        ret

# The address is mended, but the array now goes to the plain `operator delete`.
        .text
        .globl  hire
hire:
        pushq   %rbx
        movq    %rdi, %rbx
        movl    $24, %edi
        call    _Znwm
        movq    %rax, %rdi
        movq    %rbx, %rsi
        movq    %rax, %rbx
        call    _ZN3JobC1El
        movq    %rbx, %rax
        popq    %rbx
        ret

        .globl  finish
finish:
        pushq   %rbx
        pushq   %r12
        subq    $8, %rsp
        movq    %rdi, %rbx
        movq    16(%rbx), %r12
        call    _ZN3JobD1Ev
        movq    %rbx, %rdi
        call    _ZdlPv
        movq    %r12, %rax
        addq    $8, %rsp
        popq    %r12
        popq    %rbx
        ret

        .globl  budget
budget:
        pushq   %rbx
        pushq   %r12
        subq    $8, %rsp
        movq    %rdi, %r12
        shlq    $3, %rdi
        call    _Znam
        movq    %rax, %rbx
        movq    %rbx, %rdi
        movq    %r12, %rsi
        call    estimate
        xorl    %eax, %eax
.Ladd:
        subq    $1, %r12
        jb      .Lsummed
        addq    (%rbx,%r12,8), %rax
        jmp     .Ladd
.Lsummed:
        movq    %rax, %r12
        movq    %rbx, %rdi
        call    _ZdaPv
        movq    %r12, %rax
        addq    $8, %rsp
        popq    %r12
        popq    %rbx
        ret

        .globl  cancel_all
cancel_all:
        pushq   %rbx
        pushq   %r12
        subq    $8, %rsp
        testq   %rdi, %rdi
        jz      .Ldone
        movq    %rdi, %r12
        imulq   $24, -8(%r12), %rbx
        addq    %r12, %rbx
.Lprevious:
        cmpq    %r12, %rbx
        je      .Lfree
        subq    $24, %rbx
        movq    %rbx, %rdi
        call    _ZN3JobD1Ev
        jmp     .Lprevious
.Lfree:
        leaq    -8(%r12), %rdi
        call    _ZdlPv                  # expect: mismatched-free
.Ldone:
        addq    $8, %rsp
        popq    %r12
        popq    %rbx
        ret

# A slot is 16 bytes, not one.
        .text
        .globl  build_in
build_in:
        addq    %rsi, %rdi
        pushq   %rdi
        movq    %rdx, %rsi
        call    _ZN5TokenC1El           # expect: call-order
        popq    %rax
        ret

        .globl  build_row
build_row:
        pushq   %rbx
        pushq   %r12
        pushq   %rdi
        movq    %rdi, %rbx
        movq    %rsi, %r12
.Lnext:
        testq   %r12, %r12
        jz      .Lbuilt
        movq    %rbx, %rdi
        call    _ZN5TokenC1Ev
        addq    $16, %rbx
        decq    %r12
        jmp     .Lnext
.Lbuilt:
        popq    %rax
        popq    %r12
        popq    %rbx
        ret

        .globl  borrow
borrow:
        pushq   %rbx
        pushq   %r12
        subq    $8, %rsp
        movq    %rdi, %r12
        movl    $16, %edi
        call    _Znwm
        movq    %rax, %rbx

        movq    %rbx, %rdi
        movq    %r12, %rsi
        call    _ZN5TokenC1El

        movq    %rbx, %rdi
        call    _ZN5Token3useEv
        movq    %rax, %r12

        movq    %rbx, %rdi
        call    _ZN5TokenD1Ev

        movq    %rbx, %rdi
        call    _ZdlPv
        movq    %r12, %rax
        addq    $8, %rsp
        popq    %r12
        popq    %rbx
        ret

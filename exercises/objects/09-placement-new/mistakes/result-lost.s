# The result stays in rax across two calls.
# expect: uninitialised
        .text
        .globl  build_in
build_in:
        shlq    $4, %rsi
        addq    %rsi, %rdi
        pushq   %rdi
        movq    %rdx, %rsi
        call    _ZN5TokenC1El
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

        movq    %rbx, %rdi
        call    _ZN5TokenD1Ev

        movq    %rbx, %rdi
        call    _ZdlPv
        addq    $8, %rsp
        popq    %r12
        popq    %rbx
        ret

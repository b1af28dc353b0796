        .text
        .globl  build_in
# Token *build_in(char *pool, size_t slot, long id)
build_in:
        shlq    $4, %rsi
        addq    %rsi, %rdi              # the place is `this`
        pushq   %rdi                    # and our result
        movq    %rdx, %rsi
        call    _ZN5TokenC1El
        popq    %rax
        ret

        .globl  build_row
# Token *build_row(void *place, size_t count)
build_row:
        pushq   %rbx
        pushq   %r12
        pushq   %rdi                    # the result: no cookie comes first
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
# long borrow(long id)
borrow:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        pushq   %r12
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r12, 0
        subq    $8, %rsp
        .cfi_adjust_cfa_offset 8
        movq    %rdi, %r12
        movl    $16, %edi               # memory
        call    _Znwm
        movq    %rax, %rbx

        movq    %rbx, %rdi              # an object in it
        movq    %r12, %rsi
        call    _ZN5TokenC1El

        movq    %rbx, %rdi
        call    _ZN5Token3useEv
        movq    %rax, %r12

        movq    %rbx, %rdi              # only memory again
        call    _ZN5TokenD1Ev

        movq    %rbx, %rdi              # and that goes too
        call    _ZdlPv
        movq    %r12, %rax
        addq    $8, %rsp
        .cfi_adjust_cfa_offset -8
        popq    %r12
        .cfi_adjust_cfa_offset -8
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

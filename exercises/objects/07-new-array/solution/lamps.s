        .text
        .globl  make_lamps
# Lamp *make_lamps(size_t count)
make_lamps:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        pushq   %r12
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r12, 0
        pushq   %r13
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r13, 0
        movabsq $0x07ffffffffffffff, %rax
        cmpq    %rax, %rdi
        jbe     .Llamps_fit
        call    __cxa_throw_bad_array_new_length
.Llamps_fit:
        movq    %rdi, %r12              # the lamps still to construct
        shlq    $4, %rdi
        addq    $8, %rdi                # 16 * count, and the cookie
        call    _Znam
        movq    %r12, (%rax)            # the cookie counts elements, not bytes
        leaq    8(%rax), %r13           # the first lamp: our result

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
        .cfi_adjust_cfa_offset -8
        popq    %r12
        .cfi_adjust_cfa_offset -8
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

        .globl  make_levels
# int *make_levels(size_t count)
make_levels:
        .cfi_startproc
        subq    $8, %rsp
        .cfi_adjust_cfa_offset 8
        movabsq $0x1fffffffffffffff, %rax
        cmpq    %rax, %rdi
        jbe     .Llevels_fit
        call    __cxa_throw_bad_array_new_length
.Llevels_fit:
        shlq    $2, %rdi                # no cookie, and nothing to construct
        call    _Znam
        addq    $8, %rsp
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

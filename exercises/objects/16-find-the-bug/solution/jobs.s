        .text
        .globl  hire
# Job *hire(long cost)
hire:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        movq    %rdi, %rbx
        movl    $24, %edi               # was 16, which hid because malloc's smallest block has room for 24
        call    _Znwm
        movq    %rax, %rdi
        movq    %rbx, %rsi
        movq    %rax, %rbx
        call    _ZN3JobC1El
        movq    %rbx, %rax
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

        .globl  finish
# long finish(Job *job)
finish:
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
        movq    16(%rbx), %r12          # came after the delete, which hid because free overwrites only 16 bytes
        call    _ZN3JobD1Ev
        movq    %rbx, %rdi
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

        .globl  budget
# long budget(size_t count)
budget:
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
        call    _ZdaPv                  # was _ZdlPv, which hid because both end in free
        movq    %r12, %rax
        addq    $8, %rsp
        .cfi_adjust_cfa_offset -8
        popq    %r12
        .cfi_adjust_cfa_offset -8
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

        .globl  cancel_all
# void cancel_all(Job *jobs)
cancel_all:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        pushq   %r12
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r12, 0
        subq    $8, %rsp
        .cfi_adjust_cfa_offset 8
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
        leaq    -8(%r12), %rdi          # was the first element, not the cookie: the crash
        call    _ZdaPv
.Ldone:
        addq    $8, %rsp
        .cfi_adjust_cfa_offset -8
        popq    %r12
        .cfi_adjust_cfa_offset -8
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

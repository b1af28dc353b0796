# The cleanup returns, as if it had caught the exception.
# expect: mismatch
        .text
        .globl  try_open
try_open:
        .cfi_startproc
        .cfi_personality 0x9b, .Lpersonality
        .cfi_lsda 0x1b, .Lexample_table
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        pushq   %r12
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r12, 0
        subq    $8, %rsp
        .cfi_adjust_cfa_offset 8
        movq    %rdi, %r12
        movl    $16, %edi
        leaq    _ZSt7nothrow(%rip), %rsi
        call    _ZnwmRKSt9nothrow_t
        testq   %rax, %rax
        jz      .Lexample_done
        movq    %rax, %rbx
.Lexample_try:
        movq    %rbx, %rdi
        movq    %r12, %rsi
        call    _ZN6SocketC1El
.Lexample_try_end:
        movq    %rbx, %rax
        jmp     .Lexample_done
.Lexample_cleanup:
        movq    %rax, %r12
        movq    %rbx, %rdi
        leaq    _ZSt7nothrow(%rip), %rsi
        call    _ZdlPvRKSt9nothrow_t
        movq    %r12, %rdi
        call    _Unwind_Resume
.Lexample_done:
        addq    $8, %rsp
        .cfi_adjust_cfa_offset -8
        popq    %r12
        .cfi_adjust_cfa_offset -8
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
.Lexample_end:
        .cfi_endproc

        .globl  open_one
open_one:
        .cfi_startproc
        .cfi_personality 0x9b, .Lpersonality
        .cfi_lsda 0x1b, .Lone_table
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        pushq   %r12
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r12, 0
        subq    $8, %rsp
        .cfi_adjust_cfa_offset 8
        movq    %rdi, %r12
        movl    $16, %edi
        call    _Znwm
        movq    %rax, %rbx
.Lone_try:
        movq    %rbx, %rdi
        movq    %r12, %rsi
        call    _ZN6SocketC1El
        movq    %rbx, %rax
.Lone_try_end:
        jmp     .Lone_done
.Lone_cleanup:
        movq    %rax, %r12
        movq    %rbx, %rdi
        call    _ZdlPv
        xorl    %eax, %eax
.Lone_done:
        addq    $8, %rsp
        .cfi_adjust_cfa_offset -8
        popq    %r12
        .cfi_adjust_cfa_offset -8
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
.Lone_end:
        .cfi_endproc

        .globl  open_in
open_in:
        .cfi_startproc
        .cfi_personality 0x9b, .Lpersonality
        .cfi_lsda 0x1b, .Lin_table
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        pushq   %r12
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r12, 0
        pushq   %r13
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r13, 0
        movq    %rdi, %r13
        movq    %rsi, %r12
        movl    $16, %edi
        movq    %r13, %rsi
        call    _ZnwmP4Pool
        movq    %rax, %rbx
.Lin_try:
        movq    %rbx, %rdi
        movq    %r12, %rsi
        call    _ZN6SocketC1El
        movq    %rbx, %rax
.Lin_try_end:
        jmp     .Lin_done
.Lin_cleanup:
        movq    %rax, %r12
        movq    %rbx, %rdi
        movq    %r13, %rsi
        call    _ZdlPvP4Pool
        movq    %r12, %rdi
        call    _Unwind_Resume
.Lin_done:
        popq    %r13
        .cfi_adjust_cfa_offset -8
        popq    %r12
        .cfi_adjust_cfa_offset -8
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
.Lin_end:
        .cfi_endproc

        .globl  open_many
open_many:
        .cfi_startproc
        .cfi_personality 0x9b, .Lpersonality
        .cfi_lsda 0x1b, .Lmany_table
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        pushq   %r12
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r12, 0
        pushq   %r13
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %r13, 0
        movq    %rdi, %r12
        shlq    $4, %rdi
        addq    $8, %rdi
        call    _Znam
        movq    %r12, (%rax)
        leaq    8(%rax), %r13
        movq    %r13, %rbx
.Lmany_try:
        testq   %r12, %r12
        jz      .Lbuilt
        movq    %rbx, %rdi
        call    _ZN6SocketC1Ev
        addq    $16, %rbx
        decq    %r12
        jmp     .Lmany_try
.Lbuilt:
        movq    %r13, %rax
.Lmany_try_end:
        jmp     .Lmany_done
.Lmany_cleanup:
        movq    %rax, %r12
.Lprevious:
        cmpq    %r13, %rbx
        je      .Lfree
        subq    $16, %rbx
        movq    %rbx, %rdi
        call    _ZN6SocketD1Ev
        jmp     .Lprevious
.Lfree:
        leaq    -8(%r13), %rdi
        call    _ZdaPv
        movq    %r12, %rdi
        call    _Unwind_Resume
.Lmany_done:
        popq    %r13
        .cfi_adjust_cfa_offset -8
        popq    %r12
        .cfi_adjust_cfa_offset -8
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
.Lmany_end:
        .cfi_endproc

        .macro  table function, name
        .L\name\()_table:
        .byte   0xff, 0xff, 0x01
        .uleb128 2f - 1f
1:      .uleb128 0, .L\name\()_try - \function, 0, 0
        .uleb128 .L\name\()_try - \function, .L\name\()_try_end - .L\name\()_try
        .uleb128 .L\name\()_cleanup - \function, 0
        .uleb128 .L\name\()_try_end - \function, .L\name\()_end - .L\name\()_try_end, 0, 0
2:
        .endm

        .section .gcc_except_table, "a"
        table   try_open, example
        table   open_one, one
        table   open_in, in
        table   open_many, many

        .section .data.rel.ro, "aw"
        .balign 8
.Lpersonality:
        .quad   __gxx_personality_v0

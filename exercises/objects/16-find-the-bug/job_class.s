        .text
        .globl  _ZN3JobC1El, _ZN3JobC2El
# Job::Job(long cost)
_ZN3JobC1El:
_ZN3JobC2El:
        .cfi_startproc
        movq    $0, (%rdi)
        movq    $1, 8(%rdi)
        movq    %rsi, 16(%rdi)
        ret
        .cfi_endproc

        .globl  _ZN3JobD1Ev, _ZN3JobD2Ev
# Job::~Job()
_ZN3JobD1Ev:
_ZN3JobD2Ev:
        .cfi_startproc
        movq    $0, 8(%rdi)
        ret
        .cfi_endproc

        .globl  estimate
# void estimate(long *costs, size_t count) fills in 10, 20, 30 and so on.
estimate:
        .cfi_startproc
        testq   %rsi, %rsi
        jz      .Ldone
.Lnext:
        imulq   $10, %rsi, %rax
        movq    %rax, -8(%rdi,%rsi,8)
        decq    %rsi
        jnz     .Lnext
.Ldone:
        ret
        .cfi_endproc

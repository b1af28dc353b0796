# It takes fresh memory for zeros.
# expect: uninitialised
        .text
        .globl  try_probe
try_probe:
        pushq   %rbx
        movq    %rdi, %rbx
        movl    $16, %edi
        leaq    _ZSt7nothrow(%rip), %rsi
        call    _ZnwmRKSt9nothrow_t
        testq   %rax, %rax
        jz      .Lno_probe
        movq    %rax, %rdi
        movq    %rbx, %rsi
        movq    %rax, %rbx
        call    _ZN5ProbeC1El
        movq    %rbx, %rax
.Lno_probe:
        popq    %rbx
        ret

        .globl  try_zeros
try_zeros:
        pushq   %rdi
        leaq    _ZSt7nothrow(%rip), %rsi
        call    _ZnamRKSt9nothrow_t
        popq    %rdx
        ret

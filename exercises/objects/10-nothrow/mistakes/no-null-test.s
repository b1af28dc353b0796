# The constructor runs on null.
        .text
        .globl  try_probe
try_probe:
        pushq   %rbx
        movq    %rdi, %rbx
        movl    $16, %edi
        leaq    _ZSt7nothrow(%rip), %rsi
        call    _ZnwmRKSt9nothrow_t
        movq    %rax, %rdi
        movq    %rbx, %rsi
        movq    %rax, %rbx
        call    _ZN5ProbeC1El           # expect: bad-address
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
        testq   %rax, %rax
        jz      .Lno_zeros
        movq    %rax, %rdi
        xorl    %esi, %esi
        jmp     memset
.Lno_zeros:
        ret

        .text
        .globl  try_probe
# Probe *try_probe(long depth)
try_probe:
        pushq   %rbx
        movq    %rdi, %rbx
        movl    $16, %edi
        leaq    _ZSt7nothrow(%rip), %rsi
        call    _ZnwmRKSt9nothrow_t
        testq   %rax, %rax
        jz      .Lno_probe              # no memory, so no constructor
        movq    %rax, %rdi
        movq    %rbx, %rsi
        movq    %rax, %rbx
        call    _ZN5ProbeC1El
        movq    %rbx, %rax
.Lno_probe:
        popq    %rbx
        ret

        .globl  try_zeros
# char *try_zeros(size_t size)
try_zeros:
        pushq   %rdi
        leaq    _ZSt7nothrow(%rip), %rsi
        call    _ZnamRKSt9nothrow_t
        popq    %rdx                    # the size
        testq   %rax, %rax
        jz      .Lno_zeros
        movq    %rax, %rdi
        xorl    %esi, %esi
        jmp     memset                  # it returns the address, to our caller
.Lno_zeros:
        ret

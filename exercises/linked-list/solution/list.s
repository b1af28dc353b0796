        .text
        .globl  push, drain
# struct Node *push(struct Node *head, long value)
push:
        subq    $24, %rsp
        movq    %rdi, (%rsp)
        movq    %rsi, 8(%rsp)
        movl    $16, %edi
        call    malloc
        testq   %rax, %rax
        jz      .Lpushed
        movq    (%rsp), %rcx
        movq    %rcx, (%rax)
        movq    8(%rsp), %rcx
        movq    %rcx, 8(%rax)
.Lpushed:
        addq    $24, %rsp
        ret

# long drain(struct Node *head)
drain:
        pushq   %rbx
        pushq   %r12
        subq    $8, %rsp
        movq    %rdi, %rbx
        xorl    %r12d, %r12d
.Lnext:
        testq   %rbx, %rbx
        jz      .Ldrained
        movq    %rbx, %rdi
        addq    8(%rdi), %r12
        movq    (%rdi), %rbx
        call    free
        jmp     .Lnext
.Ldrained:
        movq    %r12, %rax
        addq    $8, %rsp
        popq    %r12
        popq    %rbx
        ret

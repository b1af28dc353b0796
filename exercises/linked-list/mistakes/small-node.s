# It asks for room for one field.
        .globl  push
push:   pushq   %rdi
        pushq   %rsi
        pushq   %rsi
        movl    $8, %edi
        call    malloc
        popq    %rsi
        popq    8(%rax)                 # expect: out-of-bounds
        popq    (%rax)
        ret

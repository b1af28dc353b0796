# The destructor runs on memory that is gone.
        .globl  discard
discard:
        testq   %rdi, %rdi
        jz      1f
        pushq   %rdi
        movl    $24, %esi
        call    _ZdlPvm
        movq    (%rsp), %rdi
        call    _ZN6BufferD1Ev          # expect: use-after-free
        popq    %rdi
1:      ret

# It passes the size of the pointer, not of the object.
        .globl  discard
discard:
        testq   %rdi, %rdi
        jz      1f
        pushq   %rdi
        call    _ZN6BufferD1Ev
        movq    (%rsp), %rdi
        movl    $8, %esi
        call    _ZdlPvm                 # expect: mismatched-free
        popq    %rdi
1:      ret

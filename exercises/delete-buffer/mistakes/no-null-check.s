# The destructor gets a null `this`.
        .globl  discard
discard:
        pushq   %rdi
        call    _ZN6BufferD1Ev          # expect: bad-address
        popq    %rdi
        movl    $24, %esi
        jmp     _ZdlPvm

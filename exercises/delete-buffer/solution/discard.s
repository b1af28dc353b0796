        .text
        .globl  discard
# void discard(Buffer *buffer)
discard:
        testq   %rdi, %rdi
        jz      .Ldone
        pushq   %rbx
        movq    %rdi, %rbx
        call    _ZN6BufferD1Ev
        movq    %rbx, %rdi
        movl    $24, %esi
        call    _ZdlPvm
        popq    %rbx
.Ldone:
        ret

# The engine is destroyed, but its memory stays.
# expect: call-order
        .text
        .globl  _ZN4BoatD1Ev
_ZN4BoatD1Ev:
        pushq   %rbx
        movq    8(%rdi), %rbx
        testq   %rbx, %rbx
        jz      .Lno_engine
        movq    %rbx, %rdi
        call    _ZN6EngineD1Ev
.Lno_engine:
        popq    %rbx
        ret

        .globl  scrap
scrap:
        testq   %rdi, %rdi
        jz      .Lno_boat
        pushq   %rdi
        call    _ZN4BoatD1Ev
        popq    %rdi
        movl    $24, %esi
        jmp     _ZdlPvm
.Lno_boat:
        ret

# It destroys an engine that is not there.
        .text
        .globl  _ZN4BoatD1Ev
_ZN4BoatD1Ev:
        pushq   %rbx
        movq    8(%rdi), %rbx
        movq    %rbx, %rdi
        call    _ZN6EngineD1Ev          # expect: bad-address
        movq    %rbx, %rdi
        movl    $8, %esi
        call    _ZdlPvm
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

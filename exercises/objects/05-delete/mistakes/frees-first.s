# The destructor looks for the engine in memory that is gone.
        .text
        .globl  _ZN4BoatD1Ev
_ZN4BoatD1Ev:
        pushq   %rbx
        movq    8(%rdi), %rbx           # expect: use-after-free
        testq   %rbx, %rbx
        jz      .Lno_engine
        movq    %rbx, %rdi
        call    _ZN6EngineD1Ev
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
        movl    $24, %esi
        call    _ZdlPvm
        popq    %rdi
        jmp     _ZN4BoatD1Ev
.Lno_boat:
        ret

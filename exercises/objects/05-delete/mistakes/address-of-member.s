# `lea` gives the place of the pointer, not the engine.
        .text
        .globl  _ZN4BoatD1Ev
_ZN4BoatD1Ev:
        pushq   %rbx
        leaq    8(%rdi), %rbx
        testq   %rbx, %rbx
        jz      .Lno_engine
        movq    %rbx, %rdi
        call    _ZN6EngineD1Ev
        movq    %rbx, %rdi
        movl    $8, %esi
        call    _ZdlPvm                 # expect: invalid-free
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

        .text
        .globl  _ZN4BoatD1Ev
# Boat::~Boat()
_ZN4BoatD1Ev:
        pushq   %rbx
        movq    8(%rdi), %rbx           # this->engine
        testq   %rbx, %rbx
        jz      .Lno_engine
        movq    %rbx, %rdi              # step one: end its life
        call    _ZN6EngineD1Ev
        movq    %rbx, %rdi              # step two: give back its memory
        movl    $8, %esi
        call    _ZdlPvm
.Lno_engine:
        popq    %rbx
        ret

        .globl  scrap
# void scrap(Boat *boat)
scrap:
        testq   %rdi, %rdi
        jz      .Lno_boat
        pushq   %rdi                    # keeps the pointer, and aligns the stack
        call    _ZN4BoatD1Ev
        popq    %rdi
        movl    $24, %esi
        jmp     _ZdlPvm                 # a tail call: it returns to our caller
.Lno_boat:
        ret

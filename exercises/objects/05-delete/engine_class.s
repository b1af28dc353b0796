        .text
        .globl  _ZN6EngineD1Ev, _ZN6EngineD2Ev
# Engine::~Engine(), which stops the clock
_ZN6EngineD1Ev:
_ZN6EngineD2Ev:
        .cfi_startproc
        movq    $0, (%rdi)
        ret
        .cfi_endproc

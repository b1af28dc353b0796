# Buffer::~Buffer(), which gives back the bytes that the buffer owns.
        .text
        .globl  _ZN6BufferD1Ev, _ZN6BufferD2Ev
_ZN6BufferD1Ev:
_ZN6BufferD2Ev:
        .cfi_startproc
        movq    16(%rdi), %rsi
        movq    (%rdi), %rdi
        jmp     _ZdlPvm
        .cfi_endproc

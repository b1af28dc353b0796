# The constructors throw only when a case makes them.
        .text
        .globl  _ZN6SocketC1El, _ZN6SocketC2El
# Socket::Socket(long port)
_ZN6SocketC1El:
_ZN6SocketC2El:
        .cfi_startproc
        movq    %rsi, (%rdi)
        movq    $0, 8(%rdi)
        ret
        .cfi_endproc

        .globl  _ZN6SocketC1Ev, _ZN6SocketC2Ev
# Socket::Socket()
_ZN6SocketC1Ev:
_ZN6SocketC2Ev:
        .cfi_startproc
        movq    $0, (%rdi)
        movq    $0, 8(%rdi)
        ret
        .cfi_endproc

        .globl  _ZN6SocketD1Ev, _ZN6SocketD2Ev
# Socket::~Socket()
_ZN6SocketD1Ev:
_ZN6SocketD2Ev:
        .cfi_startproc
        movq    $-1, (%rdi)
        ret
        .cfi_endproc

        .globl  _ZnwmP4Pool
# void *operator new(size_t size, Pool *pool) hands out the pool's 64 bytes in order.
_ZnwmP4Pool:
        .cfi_startproc
        movq    (%rsi), %rax
        addq    %rax, %rdi
        cmpq    $64, %rdi
        ja      _ZSt17__throw_bad_allocv
        movq    %rdi, (%rsi)
        leaq    8(%rsi,%rax), %rax
        ret
        .cfi_endproc

        .globl  _ZdlPvP4Pool
# void operator delete(void *block, Pool *pool) takes the latest block back.
_ZdlPvP4Pool:
        .cfi_startproc
        subq    %rsi, %rdi
        subq    $8, %rdi
        movq    %rdi, (%rsi)
        ret
        .cfi_endproc

        .text
        .globl  _ZN5ProbeC1El, _ZN5ProbeC2El
# Probe::Probe(long depth)
_ZN5ProbeC1El:
_ZN5ProbeC2El:
        .cfi_startproc
        movq    %rsi, (%rdi)
        movq    $0, 8(%rdi)
        ret
        .cfi_endproc

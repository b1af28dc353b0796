; It multiplies.
        global  scale
        section .text

scale:
        mov     rax, rdi
        imul    rax, rsi                ; expect: rule
        ret

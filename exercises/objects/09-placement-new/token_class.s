        .text
        .globl  _ZN5TokenC1Ev
# Token::Token(), with the id 0
_ZN5TokenC1Ev:
        .cfi_startproc
        movq    $0, (%rdi)
        movq    $0, 8(%rdi)
        leaq    .Lmade(%rip), %rsi
        jmp     announce
        .cfi_endproc

        .globl  _ZN5TokenC1El
# Token::Token(long id)
_ZN5TokenC1El:
        .cfi_startproc
        movq    %rsi, (%rdi)
        movq    $0, 8(%rdi)
        leaq    .Lmade(%rip), %rsi
        jmp     announce
        .cfi_endproc

        .globl  _ZN5TokenD1Ev
# Token::~Token()
_ZN5TokenD1Ev:
        .cfi_startproc
        leaq    .Lgone(%rip), %rsi
        jmp     announce
        .cfi_endproc

        .globl  _ZN5Token3useEv
# long Token::use() { return id + ++uses; }
_ZN5Token3useEv:
        .cfi_startproc
        incq    8(%rdi)
        movq    (%rdi), %rax
        addq    8(%rdi), %rax
        ret
        .cfi_endproc

# std::cout << text << token << std::endl, with the token in rdi and the text in rsi
announce:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        movq    %rdi, %rbx
        leaq    _ZSt4cout(%rip), %rdi
        call    _ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc
        movq    %rax, %rdi
        movq    %rbx, %rsi
        call    _ZNSolsEPKv
        movq    %rax, %rdi
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        jmp     _ZSt4endlIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_
        .cfi_endproc

# What <iostream> does before main, so that std::cout is ready.
start_streams:
        leaq    streams(%rip), %rdi
        jmp     _ZNSt8ios_base4InitC1Ev

        .section .init_array, "aw"
        .balign 8
        .quad   start_streams

        .bss
streams:
        .zero   1

        .section .rodata
.Lmade: .string "made at "
.Lgone: .string "gone from "

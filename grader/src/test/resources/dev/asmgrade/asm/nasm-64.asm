; Things that people write, for comparison with nasm.
[BITS 64]
default rel
%define SQUARE(x) ((x)*(x))
%define ARG(n) [rbp + 8 + 8*n]
%idefine Counter rcx
%xdefine BASE 10
%assign step BASE+1
%define JOIN(a,b) a %+ b
%defstr WORDS two words
%strlen LENGTH WORDS
%substr LETTER "abc" 2
%strcat BOTH "a", 'b'
%macro save 1-*
  %rep %0
    push %1
    %rotate 1
  %endrep
%endmacro
%macro restore 1-*
  %rep %0
    %rotate -1
    pop %1
  %endrep
%endmacro
%macro say 1-2+ 10
    jmp %%over
  %%text: db %1, %2
  %%length equ $ - %%text
  %%over:
    mov edx, %%length
%endmacro
%macro push 2
    push %1
    push %2
%endmacro
%imacro when 1
  %push when
    j%-1 %$skip
%endmacro
%macro endwhen 0
  %ifctx when
    %$skip:
    %pop
  %endif
%endmacro
%macro kind 1
  %ifnum %1
    db 1
  %elifstr %1
    db 2
  %elifid %1
    db 3
  %else
    db 4
  %endif
%endm
%macro aside 1
  [section .rodata]
    db %{1}0
  __SECT__
%endmacro
struc point
  .x: resd 1
  .tag resb 1
  alignb 8
  .next resq 1
endstruc
SECTION .data align=16
msg db "Hello; world", 0Ah, `\t\x41\101\u00e9\``, 'it"s', 0,
len equ $-msg
str: db 'é'
words dw 'abc', 1_000, 0b11, 11b, 17q, 0o17, $1f, 0x1F, 1fh, 10d, -1
.inner dd 1.5, -2., 1e3, 1.e-3, 0x1p4, 'abcde', len, words.inner - msg
    dq 3.141592653589793, msg, __float64__(2.5), 7/2, -7//2, 7 % 4, -7 %% 4, 1<<40, 1 = 1, ~0, 2 > 1 ? 5 : 6
    dt 1.1, __Infinity__
    db WORDS, LENGTH, LETTER, BOTH, SQUARE(2+1), step
    db 3 dup (1, 2), ?
    dw __utf16__('hi')
    times 3 db 1, 2
    times 2 dq msg
    times 8-($-$$) % 8 db 0
    resb 3
origin: istruc point
    at point.x, dd 1
    at point.next, dq origin
  iend
    align 8
    align 16, db 0
%assign i 0
%rep 10
  %if i > 3
    %exitrep
  %endif
  entry%[i]: db i
  JOIN(item, i) db i
  %assign i i+1
%endrep
    kind 1
    kind "a"
    kind msg
    kind [1]
segment .bss
buffer resb 64
count: resq LATER
    times 4 resd 2
section .text
global main:function, other
extern printf, unused
main:
    save rbx, r12
    push rax, rbx
    MOV COUNTER, LATER
    add rsp, LATER
    mov rax, 1
    mov rax, -1
    mov rax, 0xffffffff
    mov rax, 0x100000000
    mov rax, strict qword 1
    mov rax, dword 1
    mov rax, msg
    mov eax, 'ab'
    mov rax, ARG(1)
    mov dword[rax], 1
    mov [rax], dword 1
    mov byte [rax], byte 1
    add esp, byte 4
    add eax, strict dword 4
    push dword 5
    push qword 5
    push word 5
    push byte 5
    push msg
    mov eax, [msg]
    mov eax, [abs msg]
    mov eax, [fs:0x28]
    mov eax, [msg + rcx*4]
    mov eax, [rdi + point.next]
    lea eax, [rax*2]
    lea eax, [rax*9]
    lea eax, [rax + rax]
    lea eax, [2*(rax + 4) + rbx]
    lea eax, [rax + rsp]
    lea eax, [nosplit rax*2]
    lea rax, qword [msg]
    lea rax, msg
    mov rax, [printf wrt ..got]
    call printf wrt ..plt
    movsx rax, eax
    movzx ax, [rbx]
    imul eax, 10
    sal eax, 1
    cvtsi2sd xmm0, [rax]
    movdqu xmm0, oword [rax]
    rep movsb
    repne scasb
    lock inc dword [rax]
    fadd st1
    fadd to st1
    fsubp
    fxch
    fld tword [rax]
    say "text"
    say "text", 1, 2
    aside 1
.loop: dec ecx
    WHEN nz
    jmp short .loop
    endwhen
    jmp near .loop
    loop .loop
loop: jmp loop
    times 130 nop
    jz main.loop
    mov eax, \
        2
    times 300 - ($ - main.loop) int3
other
    restore rbx, r12
    ret
LATER equ 3
SCALE equ LATER + 1
%ifidn __OUTPUT_FORMAT__,elf64
section .note.GNU-stack noalloc noexec nowrite progbits
%endif

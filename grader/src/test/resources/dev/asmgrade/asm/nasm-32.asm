; Position-independent code and stack names, for comparison with nasm.
extern _GLOBAL_OFFSET_TABLE_, puts
section .text
global f
f:
%push
%stacksize flat
%assign %$localsize 0
%arg left:dword, right:dword
%local sum:dword
    enter %$localsize, 0
    mov eax, [left]
    add eax, [right]
    mov [sum], eax
%pop
    call .here
.here: pop ebx
    add ebx, _GLOBAL_OFFSET_TABLE_+$$-.here wrt ..gotpc
    lea eax, [ebx + value wrt ..gotoff]
    mov eax, [value]
    mov [value], al
    push dword [value]
    push dword value
    push 200
    pushad
    popa
    pushf
    int 80h
    mov al, [bx+si]
    jecxz f
    ret 4
section .data
value dd 1

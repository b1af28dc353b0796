# It takes the return address for the seventh argument.
# expect: bad-address
        .text
        .globl  say, main

say:
        pushq   %r9
        pushq   %r8
        pushq   %rcx
        pushq   %rdx
        pushq   %rsi
        movq    %rsp, %r9               # the next argument
        movq    %rdi, %r8               # the next byte of the format
        movl    $1, %edi
.Lnext: movq    %r8, %rsi
        movl    $1, %edx
        incq    %r8
        cmpb    $0, (%rsi)
        je      .Lsaid
        cmpb    $'%', (%rsi)
        jne     .Lwrite
        incq    %r8
        cmpb    $'%', 1(%rsi)
        je      .Lwrite
        cmpb    $'c', 1(%rsi)
        movq    %r9, %rsi
        leaq    8(%r9), %r9
        je      .Lwrite
        movq    (%rsi), %rsi
        movq    $-1, %rdx
.Llength:
        incq    %rdx
        cmpb    $0, (%rsi,%rdx)
        jne     .Llength
.Lwrite:
        movl    $1, %eax
        syscall
        jmp     .Lnext
.Lsaid: addq    $40, %rsp
        ret

main:
        pushq   %rbx
        xorl    %eax, %eax
        cmpl    $2, %edi
        jl      .Lread
        movq    8(%rsi), %rbx
        movq    %rbx, %rdi
        xorl    %esi, %esi
        movl    $2, %eax
        syscall
        testq   %rax, %rax
        js      .Lmissing
.Lread: movl    %eax, %edi
        leaq    name(%rip), %rsi
        movl    $63, %edx
        xorl    %eax, %eax
        syscall
        leaq    greeting(%rip), %rdi
        xorl    %ebx, %ebx
        jmp     .Lsay
.Lmissing:
        leaq    complaint(%rip), %rdi
        movq    %rbx, %rsi
        movl    $1, %ebx
.Lsay:  call    say
        movl    %ebx, %eax
        popq    %rbx
        ret

        .lcomm  name, 64
        .section .rodata
complaint:
        .asciz  "cannot open %s\n"

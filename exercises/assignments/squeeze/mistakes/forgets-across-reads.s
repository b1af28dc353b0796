# It forgets the last space at each read.
# expect: mismatch
        .lcomm  buffer, 512
        .text
        .globl  _start
_start: xorl    %ebp, %ebp              # the byte before, across reads
refill: movl    $3, %eax
        xorl    %ebx, %ebx
        movl    $buffer, %ecx
        movl    $512, %edx
        int     $0x80
        testl   %eax, %eax
        jle     finish
        xorl    %esi, %esi              # where to read
        xorl    %edx, %edx              # where to write
next:   movzbl  buffer(%esi), %ebx
        cmpl    $' ', %ebx
        jne     keep
        cmpl    %ebx, %ebp
        je      skip
keep:   movb    %bl, buffer(%edx)
        incl    %edx
skip:   movl    %ebx, %ebp
        incl    %esi
        cmpl    %eax, %esi
        jb      next
        movl    $4, %eax
        movl    $1, %ebx
        int     $0x80
        jmp     _start
finish: setl    %bl
        movl    $1, %eax
        int     $0x80

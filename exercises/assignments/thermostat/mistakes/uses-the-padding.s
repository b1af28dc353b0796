# It takes the bytes above `heating` for zero.
# expect: mismatch
        .text
        .globl  set_lamps

set_lamps:
        movl    %edi, %ecx
        shrl    $16, %ecx
        movl    $2, %eax
        movl    $1, %edx
        movl    $4, %esi
        cmpw    %cx, %di
        cmovl   %edx, %eax
        cmovg   %esi, %eax
        shrq    $32, %rdi
        leal    (%rax,%rdi,8), %eax
        movl    %eax, LAMP_PORT(%rip)
        ret

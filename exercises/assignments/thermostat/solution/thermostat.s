        .text
        .globl  read_sensor, set_lamps, swap_nibbles

read_sensor:
        movl    $1, %eax
        movswl  SENSOR_PORT(%rip), %ecx
        testl   %ecx, %ecx
        js      1f
        shrl    $2, %ecx
        subl    $400, %ecx
        movw    %cx, (%rdi)
        movzbl  STATUS_PORT(%rip), %ecx
        movl    %ecx, %edx
        andl    $0x1f, %ecx
        imull   $10, %ecx
        movw    %cx, 2(%rdi)
        shrl    $7, %edx
        movb    %dl, 4(%rdi)
        xorl    %eax, %eax
1:      ret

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
        movzbl  %dil, %edi
        leal    (%rax,%rdi,8), %eax
        movl    %eax, LAMP_PORT(%rip)
        ret

swap_nibbles:
        movl    %edi, %eax
        shrl    $4, %eax
        andl    $0x0f0f0f0f, %eax
        andl    $0x0f0f0f0f, %edi
        shll    $4, %edi
        orl     %edi, %eax
        ret

# It stores four bytes for a char, past the end of the struct.
        .text
        .globl  read_sensor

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
        movl    %edx, 4(%rdi)           # expect: out-of-bounds
        xorl    %eax, %eax
1:      ret

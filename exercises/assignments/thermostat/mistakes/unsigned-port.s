# It reads the sensor without sign, so it misses the error.
# expect: mismatch
        .text
        .globl  read_sensor

read_sensor:
        movl    $1, %eax
        movzwl  SENSOR_PORT(%rip), %ecx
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

# A program that asks for the printer twice.
        .text
        .globl  main
main:
        .cfi_startproc
        subq    $8, %rsp
        .cfi_adjust_cfa_offset 8
        leaq    .Lbegin(%rip), %rdi
        call    puts
        movl    $40, %edi
        call    printer
        movl    $72, %edi
        call    printer
        leaq    .Lend(%rip), %rdi
        call    puts
        xorl    %eax, %eax
        addq    $8, %rsp
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

        .section .rodata
.Lbegin:
        .string "main begins"
.Lend:  .string "main ends"

# The allocation comes after the label that ends the try block.
        .text
        .globl  reserve
reserve:
        .cfi_startproc
        .cfi_personality 0x9b, .Lpersonality
        .cfi_lsda 0x1b, .Ltable
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
.Ltry:
        movq    %rdi, %rbx
        call    approve
        movq    %rbx, %rdi
.Ltry_end:
        call    _Znam                   # expect: uncaught-exception
        jmp     .Ldone

.Lcatch:
        movq    %rax, %rdi
        call    __cxa_begin_catch
        movq    %rax, %rdi
        movq    (%rax), %rax
        call    *16(%rax)
        movq    %rax, %rdi
        call    puts
        call    __cxa_end_catch
        xorl    %eax, %eax
.Ldone:
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
.Lend:
        .cfi_endproc

        .section .gcc_except_table, "a"
.Ltable:
        .byte   0xff
        .byte   0x9b
        .uleb128 .Ltypes_end - .Lheader_end
.Lheader_end:
        .byte   0x01
        .uleb128 .Lsites_end - .Lsites
.Lsites:
        .uleb128 .Ltry - reserve, .Ltry_end - .Ltry, .Lcatch - reserve, 1
        .uleb128 .Ltry_end - reserve, .Lend - .Ltry_end, 0, 0
.Lsites_end:
        .byte   1, 0
        .balign 4
        .long   .Lbad_alloc - .
.Ltypes_end:

        .section .data.rel.ro, "aw"
        .balign 8
.Lbad_alloc:
        .quad   _ZTISt9bad_alloc
.Lpersonality:
        .quad   __gxx_personality_v0

        .text
        .globl  reserve
# char *reserve(size_t size)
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
        call    _Znam
.Ltry_end:
        jmp     .Ldone

.Lcatch:
        movq    %rax, %rdi              # the unwinder's handle
        call    __cxa_begin_catch
        movq    %rax, %rdi              # the bad_alloc itself: `this` for what()
        movq    (%rax), %rax            # its vtable
        call    *16(%rax)
        movq    %rax, %rdi
        call    puts
        call    __cxa_end_catch         # the exception's life ends here
        xorl    %eax, %eax
.Ldone:
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
.Lend:
        .cfi_endproc

# The exception table. Addresses in it count from the start of the function.
        .section .gcc_except_table, "a"
.Ltable:
        .byte   0xff                    # landing pads have no base of their own
        .byte   0x9b                    # a type is a 4-byte distance to a pointer
        .uleb128 .Ltypes_end - .Lheader_end
.Lheader_end:
        .byte   0x01                    # call sites are in uleb128
        .uleb128 .Lsites_end - .Lsites
.Lsites:
        # start, length, landing pad, action
        .uleb128 .Ltry - reserve, .Ltry_end - .Ltry, .Lcatch - reserve, 1
        .uleb128 .Ltry_end - reserve, .Lend - .Ltry_end, 0, 0
.Lsites_end:
        .byte   1, 0                    # action 1: catch type 1, and no other
        .balign 4
        .long   .Lbad_alloc - .         # type 1
.Ltypes_end:

        .section .data.rel.ro, "aw"
        .balign 8
.Lbad_alloc:
        .quad   _ZTISt9bad_alloc
.Lpersonality:
        .quad   __gxx_personality_v0

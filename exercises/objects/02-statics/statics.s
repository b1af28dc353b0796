# What the cases do with the static members from outside.
        .text
        .globl  set_counts, next_is_in_bss, issued_is_in_bss
set_counts:
        movl    %edi, _ZN6Ticket4nextE(%rip)
        movq    %rsi, _ZN6Ticket6issuedE(%rip)
        ret

# The linker puts .bss after .data, and the label __bss_start between them.
next_is_in_bss:
        leaq    _ZN6Ticket4nextE(%rip), %rdi
        jmp     is_in_bss

issued_is_in_bss:
        leaq    _ZN6Ticket6issuedE(%rip), %rdi
is_in_bss:
        leaq    __bss_start(%rip), %rax
        cmpq    %rax, %rdi
        setae   %al
        ret

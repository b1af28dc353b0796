# Zeros in .data take room in the program's file.
# expect: mismatch
        .data
        .globl  _ZN6Ticket4nextE
        .balign 4
_ZN6Ticket4nextE:
        .long   100

        .globl  _ZN6Ticket6issuedE
        .balign 8
_ZN6Ticket6issuedE:
        .zero   8
only:   .zero   16
guard:  .zero   8

        .text
        .globl  _ZN6TicketC1Ev
_ZN6TicketC1Ev:
        movl    _ZN6Ticket4nextE(%rip), %eax
        movl    %eax, (%rdi)
        incl    _ZN6Ticket4nextE(%rip)
        incq    _ZN6Ticket6issuedE(%rip)
        ret

        .globl  printer
printer:
        pushq   %rbx
        cmpb    $0, guard(%rip)
        jne     .Lready
        movl    %edi, %ebx

        leaq    guard(%rip), %rdi
        call    __cxa_guard_acquire
        testl   %eax, %eax
        jz      .Lready

        leaq    only(%rip), %rdi
        movl    %ebx, %esi
        call    _ZN7PrinterC1Ei

        leaq    _ZN7PrinterD1Ev(%rip), %rdi
        leaq    only(%rip), %rsi
        leaq    __dso_handle(%rip), %rdx
        call    __cxa_atexit

        leaq    guard(%rip), %rdi
        call    __cxa_guard_release
.Lready:
        leaq    only(%rip), %rax
        popq    %rbx
        ret

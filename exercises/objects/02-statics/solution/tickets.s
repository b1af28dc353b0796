        .data
        .globl  _ZN6Ticket4nextE
        .balign 4
_ZN6Ticket4nextE:
        .long   100

        .bss
        .globl  _ZN6Ticket6issuedE
        .balign 8
_ZN6Ticket6issuedE:
        .zero   8
only:   .zero   16                      # not global: only `printer` can name it
guard:  .zero   8

        .text
        .globl  _ZN6TicketC1Ev
# Ticket::Ticket()
_ZN6TicketC1Ev:
        movl    _ZN6Ticket4nextE(%rip), %eax
        movl    %eax, (%rdi)            # the one field that is in the object
        incl    _ZN6Ticket4nextE(%rip)
        incq    _ZN6Ticket6issuedE(%rip)
        ret

        .globl  printer
# Printer *printer(int columns)
printer:
        pushq   %rbx
        cmpb    $0, guard(%rip)         # all that a later call costs
        jne     .Lready
        movl    %edi, %ebx

        leaq    guard(%rip), %rdi
        call    __cxa_guard_acquire
        testl   %eax, %eax
        jz      .Lready                 # another thread got there first

        leaq    only(%rip), %rdi
        movl    %ebx, %esi
        call    _ZN7PrinterC1Ei

        leaq    _ZN7PrinterD1Ev(%rip), %rdi # at exit, call this
        leaq    only(%rip), %rsi        # with this argument
        leaq    __dso_handle(%rip), %rdx
        call    __cxa_atexit

        leaq    guard(%rip), %rdi
        call    __cxa_guard_release
.Lready:
        leaq    only(%rip), %rax
        popq    %rbx
        ret

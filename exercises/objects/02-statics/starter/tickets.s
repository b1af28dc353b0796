        .data
        # Define Ticket::next here, and make it global.

        .bss
        # Define Ticket::issued, the printer and its guard here.

        .text
        .globl  _ZN6TicketC1Ev
# Ticket::Ticket()
_ZN6TicketC1Ev:
        # Your code goes here.
        ret

        .globl  printer
# Printer *printer(int columns)
printer:
        # Your code goes here.
        ret

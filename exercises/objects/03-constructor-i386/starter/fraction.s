        .text
# Fraction::Fraction(int top, int bottom)
        # Its .globl line, its label and its code go here.

# Fraction::Fraction(short whole)
        # Its .globl line, its label and its code go here.

        .globl  round_down
# int round_down(int top, int bottom)
round_down:
        pushl   %ebp
        movl    %esp, %ebp
        # Your code goes here.
        leave                           # drops the object and the arguments
        ret

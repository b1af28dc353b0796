        .text
        .globl  spread

spread:
        # Your code goes here.
        ret

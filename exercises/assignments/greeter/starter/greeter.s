        .text
        .globl  say, main

say:
        # Your code goes here.
        ret

main:
        # Your code goes here.
        ret

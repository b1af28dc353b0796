        .text
        .globl  _start

_start:
        # Your code goes here.

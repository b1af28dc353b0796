        .text
        .globl  clamp
# int clamp(int value, int low, int high)
clamp:
        # Your code goes here.
        ret

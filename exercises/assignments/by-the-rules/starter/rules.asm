        default rel
        global  scale, factorial, ones, reverse
        section .text

scale:
        ; Your code goes here.
        ret

factorial:
        ; Your code goes here.
        ret

ones:
        ; Your code goes here.
        ret

reverse:
        ; Your code goes here.
        ret

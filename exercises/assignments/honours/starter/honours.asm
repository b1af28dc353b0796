        default rel
        global  honours, curve
        section .text

honours:
        ; Your code goes here.
        ret

curve:
        ; Your code goes here.
        ret

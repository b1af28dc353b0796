        default rel
        global  put, take, fold, volume, is_cube
        section .text

put:
        ; Your code goes here.
        ret

take:
        ; Your code goes here.
        ret

fold:
        ; Your code goes here.
        ret

volume:
        ; Your code goes here.
        ret

is_cube:
        ; Your code goes here.
        ret

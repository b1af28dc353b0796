        default rel
        global  own_compare, own_copy, own_clone, own_write, own_remove
        section .text

own_compare:
        ; Your code goes here.
        ret

own_copy:
        ; Your code goes here.
        ret

own_clone:
        ; Your code goes here.
        ret

own_write:
        ; Your code goes here.
        ret

own_remove:
        ; Your code goes here.
        ret

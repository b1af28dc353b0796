        default rel
        global  open_both, next_record, copy_reversed
        section .text

open_both:
        ; Your code goes here.
        ret

next_record:
        ; Your code goes here.
        ret

copy_reversed:
        ; Your code goes here.
        ret

        default rel
        global  main
        section .text

main:
        ; Your code goes here.
        ret

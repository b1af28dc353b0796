        .text
        .globl  read_sensor, set_lamps, swap_nibbles

read_sensor:
        # Your code goes here.
        ret

set_lamps:
        # Your code goes here.
        ret

swap_nibbles:
        # Your code goes here.
        ret

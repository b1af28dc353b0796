        .text
        .globl  drop_lamps
# void drop_lamps(Lamp *lamps)
drop_lamps:
        # Your code goes here.
        ret

        .globl  drop_levels
# void drop_levels(int *levels)
drop_levels:
        # Your code goes here.

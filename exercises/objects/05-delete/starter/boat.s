        .text
        .globl  _ZN4BoatD1Ev
# Boat::~Boat()
_ZN4BoatD1Ev:
        # Your code goes here.
        ret

        .globl  scrap
# void scrap(Boat *boat)
scrap:
        # Your code goes here.
        ret

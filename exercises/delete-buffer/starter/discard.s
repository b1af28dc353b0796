        .text
        .globl  discard
# void discard(Buffer *buffer)
discard:
        # Your code goes here.
        ret

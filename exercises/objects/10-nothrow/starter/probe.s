        .text
        .globl  try_probe
# Probe *try_probe(long depth)
try_probe:
        # Your code goes here.
        ret

        .globl  try_zeros
# char *try_zeros(size_t size)
try_zeros:
        # Your code goes here.
        ret

        .text
        .globl  sum
# long sum(const long *values, size_t count)
sum:
        # Your code goes here.
        ret

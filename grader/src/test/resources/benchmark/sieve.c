// n = 30
/* The sieve of Eratosthenes: byte stores over a large block. */
#include <stdlib.h>
#include <string.h>

enum { SIZE = 4000000 };

long kernel(long n) {
    long primes = 0;
    while (n--) {
        char *open = malloc(SIZE);
        memset(open, 1, SIZE);
        for (long i = 2; i < SIZE; i++)
            if (open[i]) {
                primes++;
                for (long j = 2 * i; j < SIZE; j += i) open[j] = 0;
            }
        free(open);
    }
    return primes;
}

// n = 6000000
/* A series in long double: the x87. */
long kernel(long n) {
    long double sum = 0, x = 1;
    for (long i = 1; i <= n; i++) {
        x = x * 1.0000001L + 0.5L / i;
        sum += x * x - i * 0.25L;
        if (x > 100) x -= 99;
    }
    return -sum / 1e9L;
}

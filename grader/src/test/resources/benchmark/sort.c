// n = 24
/* Merge sort: recursion, and a comparison through a pointer. */
#include <stdlib.h>

enum { COUNT = 100000 };

static int up(int a, int b) { return a < b; }
static int down(int a, int b) { return a > b; }
int (*orders[2])(int, int) = {up, down};

static void sort(int *a, int *spare, int n, int (*before)(int, int)) {
    if (n < 2) return;
    int half = n / 2, i = 0, j = half, k = 0;
    sort(a, spare, half, before);
    sort(a + half, spare, n - half, before);
    while (i < half && j < n) spare[k++] = before(a[j], a[i]) ? a[j++] : a[i++];
    while (i < half) spare[k++] = a[i++];
    for (i = 0; i < k; i++) a[i] = spare[i];
}

long kernel(long n) {
    int *a = malloc(sizeof(int[COUNT])), *spare = malloc(sizeof(int[COUNT]));
    unsigned seed = 1, sum = 0;
    while (n--) {
        for (int i = 0; i < COUNT; i++) a[i] = (seed = seed * 1664525 + 1013904223) >> 4;
        sort(a, spare, COUNT, orders[n & 1]);
        sum = sum * 31 + a[COUNT / 3];
    }
    free(a);
    free(spare);
    return sum >> 1;
}

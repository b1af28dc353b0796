#include <stdio.h>

int main(void) {
    long count = 0, least = 0, greatest = 0, number;
    for (; scanf("%ld", &number) == 1; count++) {
        if (count == 0 || number < least) least = number;
        if (count == 0 || number > greatest) greatest = number;
    }
    if (count == 0) {
        puts("no numbers");
        return 1;
    }
    printf("%ld numbers, from %ld to %ld\n", count, least, greatest);
    return 0;
}

// Seeded random conversions of printf, and scanf and strtod on seeded random text.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PICK(array) array[rand() % (sizeof array / sizeof *array)]

static uint64_t bits(void) {
    uint64_t value = 0;
    for (int i = 0; i < 3; i++) value = value << 31 ^ rand();
    return value;
}

static void print(void) {
    static const char *flags[] = {"", "", "-", "+", " ", "#", "0", "-0", "+0", "#0", "- #"}, *widths[] = {"", "", "1", "7", "24"};
    static const char *precisions[] = {"", "", ".", ".0", ".1", ".4", ".17", ".30"};
    static const char *kinds[] = {"d", "hhd", "hu", "o", "x", "c", "lld", "llX", "ju", "f", "e", "G", "g", "a", "Lf", "Lg", "La", "s", "p"};
    static const double reals[] = {0, -0.0, 0.5, 2.5, 9.9999995, 1e-5, 123456.5, 1e15, 5e-324, 1.0 / 0, -(0.0 / 0)};
    char format[32];
    const char *flag = PICK(flags), *width = PICK(widths), *precision = PICK(precisions), *kind = PICK(kinds);
    sprintf(format, "[%%%s%s%s%s]", flag, width, precision, kind);
    uint64_t value = bits();
    value = rand() % 4 ? value >> rand() % 64 : 0;
    double real = PICK(reals);
    if (rand() % 2) real = (int64_t)bits() / (double)(value | 1);
    fputs(format, stdout);
    if (*kind == 'L') printf(format, (long double)real);
    else if (strchr("feGga", *kind)) printf(format, real);
    else if (*kind == 's') printf(format, value ? "some text" : NULL);
    else if (*kind == 'p') printf(format, (void *)(uintptr_t)value);
    else if (*kind == 'c') printf(format, 'a' + (int)(value % 26));
    else if (strchr("lj", *kind)) printf(format, value);
    else printf(format, (int)value);
    putchar('\n');
}

static void scan(void) {
    static const char *pieces[] = {"0", "1", "79", "4294967296", "-", "+", ".", "e", "e-3", "x", "0x", "f", "p2", " ", "inf", "nan", "%", ","};
    static const char *kinds[] = {"d", "i", "hhx", "3o", "llu", "2d", "f", "lf", "4lg", "s", "2c", "[0-9.]", "[^ ,]", "*d%d", "d,%*c", "%%d"};
    char text[64] = "", format[32], *end;
    for (int n = rand() % 5; n > 0; n--) strcat(text, PICK(pieces));
    union { char text[64]; unsigned long long bits; } field = {""};
    int used = -1;
    sprintf(format, "%%%s%%n", PICK(kinds));
    int count = sscanf(text, format, &field, &used);
    double real = strtod(text, &end);
    printf("'%s' %s: %d %llx %d, %a %d", text, format, count, field.bits, used, real, (int)(end - text));
    long long whole = strtoll(text, &end, 0);
    printf(", %lld %d\n", whole, (int)(end - text));
}

int main(void) {
    for (int i = 0; i < 3000; i++) {
        print();
        scan();
    }
    return 0;
}

// string.h, ctype.h, stdlib.h, setjmp.h and the end of a process.
#define _GNU_SOURCE
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *volatile phrase = "the quick, brown fox";
static jmp_buf back;
static int comparisons;

static int sign(int n) { return (n > 0) - (n < 0); }
static int ascending(const void *a, const void *b) { return comparisons++, *(const int *)a - *(const int *)b; }
static int leaving(const void *a, const void *b) { longjmp(back, 7); }
static void farewell(void) { puts("atexit"); }
__attribute__((constructor)) static void first(void) { puts("constructor"); }
__attribute__((destructor)) static void last(void) { puts("destructor"); }

static void say(const char *format, ...) {
    va_list list, again;
    va_start(list, format);
    va_copy(again, list);
    char *text = malloc(vsnprintf(NULL, 0, format, list) + 1);
    vsprintf(text, format, again);
    puts(text);
    free(text);
    va_end(again);
    va_end(list);
}

static void strings(void) {
    const char *p = phrase;
    char buffer[64], *rest;
    say("%zu %zu %s %s %s %s", strlen(p), strnlen(p, 4), strchr(p, 'o'), strrchr(p, 'o'), strstr(p, "br"), strpbrk(p, ",k"));
    say("%zu %zu %s %s", strspn(p, "eht"), strcspn(p, ","), (char *)memchr(p, 'f', 20), (char *)memmem(p, 20, "ck", 2));
    say("%d %d %d %d", sign(strcmp(p, "the")), strncmp(p, "then", 3), sign(strcasecmp(p, "THF")), sign(memcmp(p, "thd", 3)));
    strncat(strcpy(buffer, p + 4), p, 3);
    memmove(buffer + 2, buffer, 6);
    for (char *word = strtok(buffer, " ,"); word; word = strtok(NULL, " ,")) printf("<%s>", word);
    char *copy = strdup(p), *part = strndup(p, 6);
    say("%s %s %s", strtok_r(copy, ",", &rest), part, strerror(ENOENT));
    say("%s", strsep(&rest, "w"));
    free(copy);
    free(part);
    *(char *)memccpy(buffer, p, 'q', 20) = 0;
    say("%s %zu", buffer, strxfrm(buffer + 20, p, 40));
    for (int c = 0; c < 256; c += 13)
        printf("%d%d%d%d%d%d%d ", !!isalpha(c), !!isdigit(c), !!isspace(c), !!ispunct(c), !!isxdigit(c), !!(isupper)(c), toupper(c));
}

static void numbers(void) {
    char *end;
    long clamped = strtol("99999999999999999999z", &end, 10);
    say("%d %d %s %lu %lld %d", clamped == LONG_MAX, errno, end, strtoul("0x1f", NULL, 0), strtoll("-zz", NULL, 36), atoi(" 12a"));
    say("%a %g %Lg %" PRIu64, strtod("0.1", NULL), atof("1e-320"), strtold("1e4000", NULL), UINT64_MAX / (uint64_t)strlen(phrase));
    div_t parts = div(-7, strlen(phrase) / 10);
    say("%d %d %d %d %d %d %d %g %g", parts.quot, parts.rem, 3, 4, 5, 6, 7, 1.5, 2.5);
    int values[50], key;
    srand(5);
    for (int i = 0; i < 50; i++) values[i] = key = rand() % 100;
    qsort(values, 50, sizeof *values, ascending);
    say("%d %d %d", values[9], comparisons, *(int *)bsearch(&key, values, 50, sizeof key, ascending));
    srand48(3);
    say("%.17g", drand48());
    say("%ld", lrand48());
    int code = setjmp(back);
    if (!code) qsort(values, 50, sizeof *values, leaving);
    say("%d", code);
}

int main(int argc, char **argv) {
    assert(argc == 1 && !argv[1]);
    atexit(farewell);
    strings();
    numbers();
    int *block = calloc(4, sizeof *block);
    void *aligned = aligned_alloc(256, 512);
    block = realloc(block, 4000);
    say("%d %d", block[3], (int)((uintptr_t)aligned % 256));
    free(block);
    free(aligned);
    volatile __typeof__(1.0 + 1.0i) z = 1.0 + 2.0i;
    say("%g %g", __real__(z * z), __imag__(z / (z + 1)));
    exit(3);
}

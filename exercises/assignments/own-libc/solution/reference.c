#include <errno.h>
#include <stdlib.h>
#include <sys/types.h>

struct Link { char *word; struct Link *next; };

int own_compare(const char *a, const char *b) {
    while (*a != 0 && *a == *b) a++, b++;
    return (unsigned char) *a - (unsigned char) *b;
}

char *own_copy(char *to, const char *from) {
    for (size_t i = 0; (to[i] = from[i]) != 0; i++) {}
    return to;
}

char *own_clone(const char *text) {
    /* Without volatile, an optimiser makes this loop a call to strlen, which the rules forbid. */
    const volatile char *end = text;
    while (*end++ != 0) {}
    char *clone = malloc(end - text);
    return clone == NULL ? NULL : own_copy(clone, text);
}

ssize_t own_write(int fd, const void *bytes, size_t count) {
    long result = 1;
    __asm__ volatile("syscall" : "+a"(result) : "D"(fd), "S"(bytes), "d"(count) : "rcx", "r11", "memory");
    if (result >= 0) return result;
    errno = -result;
    return -1;
}

void own_remove(struct Link **list, const char *word,
                int (*compare)(const char *, const char *), void (*release)(void *)) {
    while (*list != NULL) {
        struct Link *link = *list;
        if (compare(link->word, word) != 0) {
            list = &link->next;
            continue;
        }
        *list = link->next;
        release(link->word);
        free(link);
    }
}

// n = 9000000
/* A hash table of names: short strings, and many small blocks. */
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 4096 };
struct entry { struct entry *next; char name[12]; int uses; };
static struct entry *buckets[BUCKETS];

static void drop(struct entry **link) {
    struct entry *entry = *link;
    *link = entry->next;
    free(entry);
}

long kernel(long n) {
    unsigned seed = 7;
    long dropped = 0;
    while (n--) {
        char name[12], *end = name;
        unsigned number = ((seed = seed * 69069 + 1) >> 8) % 9000, hash = 5381;
        do hash = hash * 33 + (*end++ = 'a' + number % 26); while (number /= 26);
        *end = 0;
        struct entry **link = &buckets[hash % BUCKETS];
        while (*link && strcmp((*link)->name, name)) link = &(*link)->next;
        if (!*link) strcpy((*link = calloc(1, sizeof **link))->name, name);
        if (++(*link)->uses > 8) drop(link), dropped++;
    }
    for (int i = 0; i < BUCKETS; i++)
        while (buckets[i]) drop(&buckets[i]);
    return dropped;
}

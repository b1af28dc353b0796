#include <stdlib.h>

struct Node { struct Node *next; long value; };

struct Node *push(struct Node *head, long value) {
    struct Node *node = malloc(sizeof *node);
    if (node != NULL) *node = (struct Node) {head, value};
    return node;
}

long drain(struct Node *head) {
    long sum = 0;
    while (head != NULL) {
        struct Node *next = head->next;
        sum += head->value;
        free(head);
        head = next;
    }
    return sum;
}

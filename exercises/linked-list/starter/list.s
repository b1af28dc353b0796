        .text
        .globl  push, drain
# struct Node *push(struct Node *head, long value)
push:
        # Your code goes here.
        ret

# long drain(struct Node *head)
drain:
        # Your code goes here.
        ret

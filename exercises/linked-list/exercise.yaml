title: A linked list
listing: list.s
declare: |
  struct Node { struct Node *next; long value; };
  struct Node *push(struct Node *head, long value);
  long drain(struct Node *head);
cases:
  - name: pushes onto an empty list
    call: push
    args: {head: null, value: 7}
    expect:
      returns: $node
      heap:
        live:
          - {at: $node, by: malloc, size: 16, type: Node, value: {next: null, value: 7}}

  - name: pushes in front of the old head
    call: push
    args:
      head: {value: 2, next: {value: 1, next: null}}
      value: -5000000000
    expect:
      returns: {new_block: {value: -5000000000, next: $head}}
      changes: []

  - name: returns null when malloc fails
    needs: pushes onto an empty list
    call: push
    args: {head: {value: 1, next: null}, value: 2}
    given: {fail_allocation: 1}
    expect:
      returns: null
      changes: []

  - name: drains a list
    points: 2
    call: drain
    hint: Read both fields of a node before you free it.
    trials:
      - args:
          head: {value: 1, next: {value: 20, next: {value: 300, next: null}}}
        given:
          allocated: {head: malloc}
        expect: {returns: 321, heap: {live: []}}
      - args: {head: null}
        expect: {returns: 0}

  - name: drains what it pushed
    hidden: true
    call: push
    args: {head: null, value: 4000000000}
    expect: {returns: $first}
    then:
      - {call: push, args: {head: $first, value: -17}, expect: {returns: $second}}
      - {call: drain, args: {head: $second}, expect: {returns: 3999999983, heap: {live: []}}}

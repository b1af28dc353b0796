title: A C library of your own
listing: own.asm
dialect: nasm
support: callbacks.s
declare: |
  struct Link { char *word; struct Link *next; };
  int own_compare(const char *a, const char *b);
  char *own_copy(char *to, const char *from);
  char *own_clone(const char *text);
  ssize_t own_write(int fd, const void *bytes, size_t count);
  void own_remove(struct Link **list, const char *word, int (*compare)(const char *, const char *), void (*release)(void *));
  int by_first_letter(const char *a, const char *b);
  void release_word(void *word);
rules:
  forbid: {calls: ["str*", "stp*", "mem*", write]}
cases:
  - name: compares by sign
    call: own_compare
    trials:
      - {args: [pear, peas], expect: {returns: {sign: negative}}}
      - {args: [pear, pear], expect: {returns: 0}}
      - {args: [pears, pear], expect: {returns: {sign: positive}}}
      - {args: [é, z], expect: {returns: {sign: positive}}}

  - name: copies, and returns its first argument
    call: own_copy
    args: {to: _, from: fig}
    given: {capacity: {to: 4}}
    expect:
      returns: $to
      memory: {to: fig}
      changes: to

  - name: clones into a block of its own
    call: own_clone
    args: [plum]
    trials:
      - expect: {returns: {new_block: plum}, heap: {allocations: 1}}
      - {given: {fail_allocation: 1}, expect: {returns: null}}

  - name: writes, or sets errno
    call: own_write
    trials:
      - {args: [1, hello, 4], expect: {returns: 4, stdout: hell}}
      - {args: [77, hello, 4], expect: {returns: -1, errno: EBADF}}
      - {args: [1, null, 4], expect: {returns: -1, errno: EFAULT}}

  - name: removes and frees just the links that match
    points: 2
    call: own_remove
    args:
      list: [{word: ant, next: {word: ape, next: {word: bee, next: {word: asp, next: null}}}}]
      word: a
      compare: by_first_letter
      release: release_word
    given: {allocated: {list: malloc}}
    expect:
      memory: {list: [{word: bee, next: null}]}
      heap: {frees: 6}
      calls: [release_word 3 times]

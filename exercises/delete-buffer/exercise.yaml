title: The two steps of delete
listing: discard.s
support: [buffer_class.s]
declare: |
  struct Buffer { char *bytes; size_t length; size_t capacity; ~Buffer(); };
  void discard(Buffer *buffer);
cases:
  - name: destroys, then frees
    points: 2
    call: discard
    args:
      buffer: {bytes: abc, length: 3, capacity: 4}
    given:
      allocated: {buffer: new}
    expect:
      heap: {live: []}
      calls:
        - Buffer::~Buffer($buffer)
        - operator delete(_, 4)         # the destructor's own
        - operator delete($buffer, 24)

  - name: does nothing with null
    needs: destroys, then frees
    call: discard
    args: {buffer: null}
    hint: Deleting a null pointer is allowed, and runs no destructor.
    expect:
      calls:
        - not Buffer::~Buffer

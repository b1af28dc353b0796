title: A constructor that throws
listing: socket.s
support: [socket_class.s]
declare: |
  struct Socket { long port; long sent; Socket(long port); Socket(); ~Socket(); };
  struct Pool { size_t used; char room[64]; };
  Socket *try_open(long port);
  Socket *open_one(long port);
  Socket *open_in(Pool *pool, long port);
  Socket *open_many(size_t count);
cases:
  - name: constructs when nothing throws
    trials:
      - call: open_one
        args: {port: 80}
        expect:
          calls:
            - operator new(16) -> $p
            - Socket::Socket($p, 80)
            - not operator delete
          returns: $p
      - call: open_in
        args: {pool: {used: 16}, port: 443}
        expect:
          calls:
            - _ZnwmP4Pool(16, $pool) -> $p
            - Socket::Socket($p, 443)
            - not _ZdlPvP4Pool
          returns: $p
      - call: open_many
        args: {count: 3}
        expect:
          calls:
            - operator new[](56) -> $block
            - _ZN6SocketC1Ev($block+8+16*i) for i in 0..2
            - not Socket::~Socket
          returns: $block+8
          heap:
            live: [{at: $block, type: Socket, cookie: 3}]

  - name: frees the block, and runs no destructor
    points: 2
    call: open_one
    args: {port: 80}
    given:
      throw: {in: Socket::Socket}
    expect:
      throws: std::runtime_error
      calls:
        - operator new(16) -> $p
        - Socket::Socket($p, 80)
        - operator delete($p)
        - not Socket::~Socket

  - name: gives the pool its block back
    call: open_in
    args: {pool: {used: 16}, port: 443}
    given:
      throw: {in: Socket::Socket}
    expect:
      throws: std::runtime_error
      calls:
        - _ZnwmP4Pool(16, $pool) -> $p
        - Socket::Socket($p, 443)
        - _ZdlPvP4Pool($p, $pool)
        - not Socket::~Socket

  - name: takes a half-built array down backwards
    points: 2
    call: open_many
    args: {count: 5}
    given:
      throw: {in: Socket::Socket, at: 4}
    expect:
      throws: std::runtime_error
      calls:
        - operator new[](88) -> $block
        - Socket::Socket($block+8+16*i) for i in 0..3
        - Socket::~Socket($block+8+16*i) for i in 2..0
        - operator delete[]($block)

  - name: cleans nothing up when the allocation fails
    given: {fail_allocation: 1}
    hint: Call operator new before the label that starts the try range.
    expect:
      throws: std::bad_alloc
      calls: [not Socket::Socket, not Socket::~Socket, not _ZdlPvP4Pool]
    trials:
      - {call: open_one, args: {port: 80}}
      - {call: open_in, args: {pool: {used: 64}, port: 80}}
      - {call: open_many, args: {count: 2}}

  - name: the worked example still throws, though it is nothrow
    points: 0
    call: try_open
    args: {port: 80}
    trials:
      - given:
          throw: {in: Socket::Socket}
        expect: {throws: std::runtime_error, heap: {allocations: 1, live: []}}
      - given: {fail_allocation: 1}
        expect: {returns: null}
      - expect: {calls: [operator new(16) -> $p], returns: $p, memory: {$p: {as: Socket, value: {port: 80}}}}

  - name: copes with the first element, no elements, and any port
    hidden: true
    trials:
      - call: open_many
        args: {count: 4}
        given:
          throw: {in: Socket::Socket, type: std::bad_alloc}
        expect: {throws: std::bad_alloc, calls: [not Socket::~Socket], heap: {allocations: 1, live: []}}
      - call: open_many
        args: {count: 0}
        expect:
          calls: ["operator new[](8) -> $block", not Socket::Socket]
          returns: $block+8
          heap:
            live: [{at: $block, type: Socket, cookie: 0}]
      - {call: open_one, args: {port: 5000000000}, expect: {returns: {new_block: {port: 5000000000}}}}
      - {call: open_in, args: {pool: {used: 0}, port: -7}, expect: {returns: {port: -7}}}

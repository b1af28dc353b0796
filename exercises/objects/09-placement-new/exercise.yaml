title: Placement new, and a destructor called by hand
listing: place.s
support: [token_class.s]
declare: |
  struct Token { long id; long uses; Token(long id); Token(); ~Token(); long use(); };
  Token *build_in(char *pool, size_t slot, long id);
  Token *build_row(void *place, size_t count);
  long borrow(long id);
cases:
  - name: constructs in a slot of the pool
    call: build_in
    args: {pool: _, slot: 2, id: 77}
    given:
      capacity: {pool: 48}
    expect:
      calls:
        - Token::Token($pool+32, 77)
      returns: $pool+32
      heap: {allocations: 0}

  - name: places an array, without a cookie
    call: build_row
    given:
      capacity: {place: 48}
    trials:
      - args: {place: _, count: 3}
        expect:
          calls: [_ZN5TokenC1Ev($place+16*i) for i in 0..2]
          returns: $place
          heap: {allocations: 0}
      - args: {place: _, count: 0}
        expect: {calls: [not Token::Token], returns: $place}

  - name: takes the four steps one by one
    points: 2
    call: borrow
    args: {id: 41}
    expect:
      calls:
        - operator new(16) -> $raw
        - Token::Token($raw, 41)
        - Token::use($raw)
        - Token::~Token($raw)
        - operator delete($raw)
      returns: 42
      stdout: {matches: "made at 0x[0-9a-f]+\ngone from 0x[0-9a-f]+\n"}

  - name: works for any slot and id
    hidden: true
    trials:
      - call: build_in
        args: {pool: _, slot: 300, id: -5000000000}
        given:
          capacity: {pool: 4816}
        expect:
          calls:
            - Token::Token($pool+4800, -5000000000)
          returns: $pool+4800
      - {call: borrow, args: {id: 6000000000}, expect: {returns: 6000000001}}

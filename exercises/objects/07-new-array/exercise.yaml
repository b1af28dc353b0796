title: new[] and its cookie
listing: lamps.s
support: [lamp_class.s]
declare: |
  struct Lamp { long serial; long hours; Lamp(); ~Lamp(); };
  Lamp *make_lamps(size_t count);
  int *make_levels(size_t count);
cases:
  - name: ten lamps take 168 bytes
    points: 2
    call: make_lamps
    args: {count: 10}
    expect:
      calls:
        - operator new[](168) -> $block
        - Lamp::Lamp($block+8+16*i) for i in 0..9
      returns: $block+8
      heap:
        live: [{at: $block, by: "new[]", type: Lamp, cookie: 10}]

  - name: no lamps still have a cookie
    call: make_lamps
    args: {count: 0}
    hint: Test the count before the first round of the loop.
    expect:
      calls: ["operator new[](8) -> $block", not Lamp::Lamp]
      returns: $block+8
      heap:
        live: [{at: $block, by: "new[]", type: Lamp, cookie: 0}]

  - name: ints have no cookie
    call: make_levels
    trials:
      - {args: {count: 10}, expect: {calls: ["operator new[](40) -> $block"], returns: $block}}
      - {args: {count: 1}, expect: {calls: ["operator new[](4) -> $block"], returns: $block}}

  # Clang asks for SIZE_MAX bytes instead, which throws the base class.
  - name: throws when the size would wrap around
    hint: Compare the count with the limit, without sign, before you multiply.
    expect: {throws: std::bad_alloc}
    trials:
      - {call: make_lamps, args: {count: 0x1000000000000001}}
      - {call: make_lamps, args: {count: 0xf000000000000001}}
      - {call: make_levels, args: {count: 0x4000000000000001}}
      - {call: make_levels, args: {count: 0x8000000000000000}}

  - name: works for any count
    hidden: true
    call: make_lamps
    args: {count: 300}
    expect:
      calls:
        - operator new[](4808) -> $block
        - Lamp::Lamp($block+8+16*i) for i in 0..299
      returns: $block+8
      memory: {$block: {as: size_t, value: 300}}

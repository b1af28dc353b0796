title: A constructor on i386, and its mangled name
arch: i386
listing: fraction.s
support: [fraction_class.s]
declare: |
  struct Fraction { int top; int bottom; Fraction(int top, int bottom); Fraction(short whole); int floor() const; };
  int round_down(int top, int bottom);
cases:
  - name: constructs from two ints
    call: _ZN8FractionC1Eii
    trials:
      - {args: [_, 3, 4], expect: {memory: {this: {top: 3, bottom: 4}}}}
      - {args: [_, -70000, 90001], expect: {memory: {this: {top: -70000, bottom: 90001}}}}

  - name: constructs from a short
    call: _ZN8FractionC1Es
    trials:
      - {args: [_, 300], expect: {memory: {this: {top: 300, bottom: 1}}}}
      - {args: [_, -2], expect: {memory: {this: {top: -2, bottom: 1}}}}

  - name: asks a local fraction for its floor
    points: 2
    call: round_down
    args: {top: 22, bottom: 7}
    expect:
      returns: 3
      heap: {allocations: 0}
      calls: [Fraction::floor]

  - name: rounds any fraction down
    hidden: true
    call: round_down
    generate: {count: 8}
    args: {top: {random: [-999999, 999999]}, bottom: {random: [1, 99]}}
    expect:
      like_solution: returns

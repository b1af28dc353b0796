title: A stack, a fold and a parcel
listing: toolbox.asm
dialect: nasm
pie: true
support: callbacks.s
declare: |
  struct Cell { struct Cell *below; long value; };
  struct Parcel { double width, depth, height; };
  enum Unit { LITRES, CUBIC_METRES, GALLONS };
  struct Cell *put(struct Cell *top, long value, void *(*allocate)(size_t));
  struct Cell *take(struct Cell *top, void (*release)(void *));
  long fold(const struct Cell *top, long start, long (*combine)(long, long));
  float volume(struct Parcel parcel, enum Unit unit);
  bool is_cube(struct Parcel parcel);
  void *lend(size_t size);
  void take_back(void *block);
  long append_digit(long total, long digit);
cases:
  - name: puts, folds and takes
    points: 3
    call: put
    args: [null, 4, lend]
    expect: {calls: [lend(16) -> $first], returns: $first}
    then:
      - {call: put, args: [$first, 2, lend], expect: {returns: $second}}
      - {call: fold, args: [$second, 9, append_digit], expect: {returns: 924}}
      - {call: take, args: [$second, take_back], expect: {returns: $first, calls: [take_back($second)]}}
      - {call: take, args: [$first, take_back], expect: {returns: null, heap: {live: []}}}
      - {call: fold, args: [null, 9, append_digit], expect: {returns: 9}}

  - name: measures a parcel
    call: volume
    trials:
      - {args: [{width: 10, depth: 20, height: 35}, LITRES], expect: {returns: {near: 7, within: 0.001}}}
      - {args: [{width: 100, depth: 50, height: 50}, CUBIC_METRES], expect: {returns: {near: 0.25, within: 0.001}}}
      - {args: [{width: 10, depth: 20, height: 35}, GALLONS], expect: {returns: {near: 1.54, within: 0.001}}}

  - name: tells a cube
    call: is_cube
    trials:
      - {args: [{width: 2.5, depth: 2.5, height: 2.5}], expect: {returns: true}}
      - {args: [{width: 2.5, depth: 2.5, height: 3}], expect: {returns: false}}
      - {args: [{width: 1, depth: 2.5, height: 2.5}], expect: {returns: false}}

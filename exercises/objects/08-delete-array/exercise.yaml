title: delete[]
listing: drop.s
support: [lamp_class.s]
declare: |
  struct Lamp { long serial; long hours; Lamp(); ~Lamp(); };
  void drop_lamps(Lamp *lamps);
  void drop_levels(int *levels);
cases:
  - name: destroys backwards, then frees from the cookie
    points: 2
    call: drop_lamps
    args:
      lamps: [{serial: 1}, {serial: 2}, {serial: 3}]
    given:
      allocated: {lamps: "new[]"}
    expect:
      calls:
        - Lamp::~Lamp($lamps+16*i) for i in 2..0
        - operator delete[]($lamps-8, 56)
      heap: {live: []}

  - name: frees an array of no lamps
    call: drop_lamps
    args: {lamps: []}
    given:
      allocated: {lamps: "new[]"}
    expect:
      calls: [not Lamp::~Lamp]
      heap: {live: []}

  - name: frees ints, which have no cookie
    call: drop_levels
    args: {levels: [5, 6, 7, 8]}
    given:
      allocated: {levels: "new[]"}
    expect:
      calls:
        - operator delete[]($levels)
      heap: {live: []}

  - name: does nothing with null
    needs: destroys backwards, then frees from the cookie
    expect:
      calls: [not Lamp::~Lamp]
    trials:
      - {call: drop_lamps, args: {lamps: null}}
      - {call: drop_levels, args: {levels: null}}

  - name: reads the count from the cookie
    hidden: true
    call: drop_lamps
    args:
      lamps: [_, _, _, _, _, _, _, _]
    given:
      allocated: {lamps: "new[]"}
    expect:
      calls:
        - Lamp::~Lamp($lamps+16*i) for i in 7..0
        - operator delete[]($lamps-8, 136)

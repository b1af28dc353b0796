title: The two steps of new
listing: point.s
support: [point_class.s]
declare: |
  struct Point { int x; int y; Point(int x, int y); };
  Point *make_point(int x, int y);
cases:
  - name: allocates, then constructs
    points: 2
    call: make_point
    args: {x: 3, y: 4}
    expect:
      registers: {rax: $p}
      heap:
        live:
          - {at: $p, by: new, size: 8, type: Point, value: {x: 3, y: 4}}
      calls:
        - operator new(8) -> $p
        - Point::Point($p, 3, 4)

  - name: lets bad_alloc through
    call: make_point
    args: {x: 3, y: 4}
    given: {fail_allocation: 1}
    expect:
      throws: std::bad_alloc
      calls:
        - operator new(8)
        - not Point::Point

  - name: works for any point
    hidden: true
    call: make_point
    generate: {count: 3}
    args: {x: {random: [-99999, 99999]}, y: {random: [-99999, 99999]}}
    expect:
      returns: $p
      calls:
        - operator new(8) -> $p
        - Point::Point($p, $x, $y)

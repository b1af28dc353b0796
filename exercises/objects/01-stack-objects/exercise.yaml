title: Objects on the stack, and this
dialect: intel
listing: rect.s
support: [rect_class.s]
declare: |
  struct Rect {
    int width; int height;
    Rect(int width, int height); ~Rect(); void grow(int margin); int area() const;
  };
  int framed_area(int width, int height, int margin);
  extern bool built_on_stack;
cases:
  - name: area reads the fields through this
    call: Rect::area
    trials:
      - {args: [{width: 6, height: 7}], expect: {returns: 42, changes: []}}
      - {args: [{width: 300, height: 1000}], expect: {returns: 300000, changes: []}}

  - name: constructs, grows and destroys one object
    points: 2
    call: framed_area
    args: {width: 3, height: 4, margin: 1}
    expect:
      returns: 30
      calls:
        - Rect::Rect($rect, 3, 4)
        - Rect::grow($rect, 1)
        - Rect::~Rect($rect)

  - name: keeps the object in its stack frame
    call: framed_area
    args: {width: 5, height: 2, margin: 0}
    hint: A local object lives between rsp and the return address, not on the heap or in .bss.
    expect:
      memory: {built_on_stack: true}

  - name: works for any rectangle
    hidden: true
    call: framed_area
    generate: {count: 5}
    args: {width: {random: [1, 9999]}, height: {random: [1, 9999]}, margin: {random: [1, 999]}}
    expect:
      like_solution: returns

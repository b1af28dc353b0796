title: Loops and recursion, by the rules
listing: rules.asm
dialect: nasm
declare: |
  long scale(long value, long factor);
  long factorial(long n);
  long ones(unsigned long bits);
  void reverse(int *items, long count);
rules:
  - in: scale
    forbid: {instructions: ["mul|imul|shl|lea", floating-point], recursion: true}
  - in: factorial
    forbid: {instructions: "mul|imul"}
    require: {recursion: true, calls: scale}
  - in: ones
    forbid: {instructions: popcnt}
    require: {recursion: true}
cases:
  - name: scales by adding
    call: scale
    trials:
      - {args: [-7, 6], expect: {returns: -42}}
      - {args: [9, 0], expect: {returns: 0}}

  - name: builds a factorial on scale
    points: 2
    call: factorial
    trials:
      - {args: [0], expect: {returns: 1}}
      - {args: [15], expect: {returns: 1307674368000}}

  - name: counts ones by recursion
    call: ones
    trials:
      - {args: [0], expect: {returns: 0}}
      - {args: [0b10110], expect: {returns: 3}}
      - {args: [0xffffffffffffffff], expect: {returns: 64}}

  - name: counts few ones quickly
    needs: counts ones by recursion
    hint: bits & (bits - 1) clears the lowest one.
    call: ones
    args: [0x8000000100000000]
    rules: {in: ones, max_steps: 60}
    expect: {returns: 2}

  - name: reverses in place
    call: reverse
    generate: {count: 12}
    args:
      items: {random_list: {random: [-99, 99]}, length: [0, 9]}
      count: {length_of: items}
    expect: {like_solution: items}

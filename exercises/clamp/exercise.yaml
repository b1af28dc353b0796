title: Clamp a number
listing: clamp.s
declare: int clamp(int value, int low, int high);
cases:
  - name: keeps a value in range
    call: clamp
    args: {value: 7, low: 1, high: 10}
    expect:
      registers: {eax: 7}

  - name: raises a value that is too low
    call: clamp
    args: {value: 2, low: 5, high: 10}
    expect:
      registers: {eax: 5}

  - name: lowers a value that is too high
    call: clamp
    args: {value: 99, low: 5, high: 10}
    expect:
      registers: {eax: 10}

  - name: compares with sign
    call: clamp
    hint: jb and ja compare without sign; jl and jg compare with it.
    trials:
      - {args: {value: -3, low: -5, high: 5}, expect: {registers: {eax: -3}}}
      - {args: {value: 3, low: -5, high: 5}, expect: {registers: {eax: 3}}}
      - {args: {value: -2147483648, low: 1, high: 5}, expect: {registers: {eax: 1}}}

  - name: agrees with the solution
    hidden: true
    call: clamp
    generate: {count: 30}
    args:
      value: {random: [-2000, 2000]}
      low: {random: [-1000, 0]}
      high: {random: [0, 1000]}
    expect:
      like_solution: returns

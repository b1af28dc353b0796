title: The spread of some floats
listing: spread.s
declare: double spread(const float *samples, int count);
cases:
  - name: finds the standard deviation
    points: 2
    call: spread
    args: {samples: [2, 4, 4, 4, 5, 5, 7, 9], count: 8}
    expect:
      returns: {near: 2, within: 1e-9}
      changes: []

  - name: keeps the precision of a double
    call: spread
    hint: Convert each sample with cvtss2sd before you add it.
    args: {samples: [16777215, 16777213, 16777211], count: 3}
    expect:
      returns: {near: 1.632993, within: 0.02}

  - name: gives 0 for no samples
    needs: finds the standard deviation
    call: spread
    args: {samples: [], count: 0}
    expect:
      returns: 0

  - name: agrees with the solution
    hidden: true
    call: spread
    generate: {count: 10}
    args:
      samples: {random_list: {random: [-50.0, 50.0]}, length: [4, 20]}
      count: {length_of: samples}
    expect: {like_solution: returns}

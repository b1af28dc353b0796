# yaml-language-server: $schema=.exercise.schema.json
title: The sum of an array
listing: sum.s                # what the student hands in
declare: |                    # C gives the widths, the layouts and the names of the arguments
  long sum(const long *values, size_t count);
cases:
  - name: adds three numbers
    call: sum
    args: {values: [1, 20, 300], count: 3}
    expect:                   # leave this out, and `asmgrade record --write` fills it in
      returns: 321

  - name: gives 0 for no numbers
    call: sum
    args: {values: [], count: 0}
    hint: Test the count before the first read.
    needs: adds three numbers
    expect:
      returns: 0

  - name: agrees with the solution
    points: 2
    hidden: true              # students see only the name and the score
    call: sum
    generate: {count: 20}
    args:
      values: {random_list: {random: [-5000000000, 5000000000]}, length: [1, 12]}
      count: {length_of: values}
    expect:
      like_solution: returns

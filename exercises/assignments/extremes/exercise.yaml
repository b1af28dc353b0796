title: The least and the greatest
listing: extremes.asm
dialect: nasm
cases:
  - name: reads until the input ends
    given: {stdin: "4 9 2\n7\n"}
    expect: {stdout: "4 numbers, from 2 to 9\n", exit: 0}

  - name: takes negative and large numbers
    trials:
      - given: {stdin: "-5 -3 -8"}
        expect: {stdout: "3 numbers, from -8 to -3\n", exit: 0}
      - given: {stdin: "5000000000 6000000000\n"}
        expect: {stdout: "2 numbers, from 5000000000 to 6000000000\n", exit: 0}

  - name: stops at a word
    hint: scanf returns 0 for text that is no number, and -1 at the end of the input.
    given: {stdin: "1 2 three 4\n"}
    expect: {stdout: "2 numbers, from 1 to 2\n", exit: 0}

  - name: reports an empty input
    given: {stdin: ""}
    expect: {stdout: "no numbers\n", exit: 1}

  - name: agrees with the solution
    hidden: true
    generate: {count: 10}
    given:
      stdin: {join: {random_list: {join: [{random: [-999, 999]}, " "]}, length: [2, 9]}}
    expect: {like_solution: [stdout, exit]}

title: Squeeze the spaces, with system calls
arch: i386
listing: squeeze.s
rules:
  require: {syscalls: [read, "exit|exit_group"]}
  forbid: {calls: [getchar, putchar, read, write, printf, fread, fwrite]}
cases:
  - name: squeezes runs of spaces
    given: {stdin: "too   many  spaces\n"}
    expect: {stdout: "too many spaces\n", exit: 0}

  - name: keeps spaces at the ends
    given: {stdin: "   a\t\t b  "}
    expect: {stdout: " a\t\t b ", exit: 0}

  - name: exits with 1 when it cannot read
    hint: A system call that fails returns the negated error number.
    given: {stdin: abc, fail_syscall: {read: always}}
    expect: {stdout: "", exit: 1}

  - name: squeezes a long input
    hidden: true
    generate: {count: 3}
    given:
      stdin: {random_text: "ab      ", length: [5000, 9000]}
    expect: {like_solution: [stdout, exit]}

title: A printf of your own
listing: greeter.s
declare: void say(const char *format, ...);
limits: {steps: 100000}
rules:
  forbid: {calls: ["printf", "vprintf", "fprintf", "dprintf", "sprintf", "snprintf", puts, fputs]}
cases:
  - name: fills in strings and characters
    support: english.s
    call: say
    args: ["%s, %c%c 100%%\n", well, 79, 75]
    expect: {stdout: "well, OK 100%\n"}

  - name: takes more than six arguments
    support: english.s
    hint: From the seventh on, arguments lie on the stack, above the return address.
    call: say
    args: ["%c%c%c%c%c%c%c %s", 97, 98, 99, 100, 101, 102, 103, end]
    expect: {stdout: abcdefg end}

  - name: greets whoever is in a file
    support: english.s
    given: {argv: [who.txt], files: {who.txt: "Ada"}}
    expect: {stdout: "Hello, Ada!\n", exit: 0}

  - name: greets whoever is on standard input, in another language
    support: welsh.s
    given: {stdin: "Bo"}
    expect: {stdout: "Bore da, Bo.\n", exit: 0}

  - name: complains of a missing file
    support: english.s
    given: {argv: [absent.txt]}
    expect:
      stdout: {matches: ".*absent\\.txt.*\\n"}
      exit: 1

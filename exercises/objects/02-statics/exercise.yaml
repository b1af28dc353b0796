title: Statics in .data and .bss
listing: tickets.s
support: [printer_class.s]
declare: |
  struct Ticket { int number; static int next; static long issued; Ticket(); };
  struct Printer { long columns; long lines; Printer(int columns); ~Printer(); };
  Printer *printer(int columns);
  bool next_is_in_bss(void);
  bool issued_is_in_bss(void);
  void set_counts(int next, long issued);
cases:
  - name: numbers tickets from 100
    points: 2
    call: Ticket::Ticket
    args: [_]
    expect:
      memory: {this: {number: 100}, Ticket::next: 101, Ticket::issued: 1}
    then:
      - call: Ticket::Ticket
        args: [_]
        expect:
          memory: {this: {number: 101}, Ticket::next: 102, Ticket::issued: 2}

  - name: keeps only the initial value in the program's file
    needs: numbers tickets from 100
    support: [statics.s]
    hint: Ticket::next belongs in .data, and Ticket::issued in .bss.
    trials:
      - {call: next_is_in_bss, expect: {returns: false}}
      - {call: issued_is_in_bss, expect: {returns: true}}

  - name: constructs the printer once, under its guard
    points: 2
    call: printer
    args: {columns: 80}
    expect:
      returns: $only
      heap: {allocations: 0}
      calls:
        - __cxa_guard_acquire($guard)
        - Printer::Printer($only, 80)
        - __cxa_guard_release($guard)
    then:
      - call: printer
        args: {columns: 132}
        expect:
          returns: $only
          memory: {$only: {as: Printer, value: {columns: 80, lines: 0}}}
          calls: [not Printer::Printer]

  - name: destroys the printer at exit
    support: [main.s]
    hint: Register the destructor with __cxa_atexit, once. Do not call it yourself.
    expect:
      exit: 0
      stdout: |
        main begins
        printer on
        main ends
        printer off
      calls:
        - Printer::Printer($only, 40)
        - Printer::~Printer($only)

  - name: goes on from any count
    hidden: true
    support: [statics.s]                # given.globals would provide a static that the listing lacks
    call: set_counts
    args: {next: 65535, issued: 4294967295}
    then:
      - call: Ticket::Ticket
        args: [_]
        expect:
          memory: {this: {number: 65535}, Ticket::next: 65536, Ticket::issued: 4294967296}

title: A new-handler
listing: spare.s
support: [client.s]
limits: {steps: 100000}
declare: |
  typedef void (*new_handler)(void);
  extern char *spare;
  void out_of_memory(void);
  new_handler keep_spare(size_t size);
  long *make_long(void);
  long *try_long(void);
  new_handler current_handler(void);
cases:
  - name: puts memory aside, and installs the handler
    call: keep_spare
    args: {size: 4096}
    expect:
      calls: ["operator new[](4096) -> $block", not out_of_memory]
      returns: null
      memory: {spare: $block}
    then:
      - call: current_handler
        expect: {returns: {address: out_of_memory}}

  - name: frees the spare, so that new succeeds at its second try
    points: 2
    call: keep_spare
    args: {size: 4096}
    given: {fail_allocation: 2}
    then:
      - call: make_long
        expect:
          calls: [out_of_memory 1 time]
          returns: $p
          memory: {spare: null}
          heap:
            live: [{at: $p, size: 8}]
      - call: current_handler
        expect: {returns: {address: out_of_memory}}

  - name: gives up when the spare is gone
    points: 2
    call: keep_spare
    args: {size: 4096}
    given:
      fail_allocation: {from: 2}
    hint: With nothing left to free, remove the handler. Then operator new throws.
    then:
      - call: make_long
        expect:
          calls: [out_of_memory 2 times]
          throws: std::bad_alloc
          heap: {live: []}

  - name: serves nothrow new too, and returns the previous handler
    hidden: true
    call: keep_spare
    args: {size: 70000}
    trials:
      - given:
          fail_allocation: {from: 2}
        expect:
          calls: ["operator new[](70000)"]
        then:
          - {call: try_long, expect: {returns: null, calls: [out_of_memory 2 times]}}
      - given: {fail_allocation: 2}
        then:
          - {call: try_long, expect: {returns: {not: null}}}
          - {call: keep_spare, args: {size: 10}, expect: {returns: {address: out_of_memory}}}

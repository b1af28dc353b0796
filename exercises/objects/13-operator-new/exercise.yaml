title: Your own operator new
listing: allocator.s
support: [client.s]
replaces: [operator new, operator delete]
limits: {steps: 100000}
declare: |
  extern long blocks_out;
  void *new_bytes(size_t size);
  void delete_bytes(void *block);
  int *new_ints(size_t count);
  void delete_ints(int *ints);
  long *try_long(void);
  void be_patient(int rounds);
  void patient_handler(void);
cases:
  - name: takes blocks from malloc, and gives them to free
    points: 2
    call: new_bytes
    args: {size: 24}
    expect:
      calls: [malloc(24) -> $p]
      returns: $p
      memory: {blocks_out: 1}
    then:
      - call: delete_bytes
        args: {block: $p}
        expect:
          calls: [free($p)]
          memory: {blocks_out: 0}

  - name: new[] and delete[] come here too
    call: new_ints
    args: {count: 10}
    expect:
      calls: [malloc(40) -> $p]
      returns: $p
      memory: {blocks_out: 1}
    then:
      - call: delete_ints
        args: {ints: $p}
        expect:
          calls: [free($p)]
          memory: {blocks_out: 0}

  - name: allocates for 0 bytes, and does not count null
    call: new_bytes
    args: {size: 0}
    expect:
      calls: [malloc(1) -> $p]
      returns: $p
    then:
      - call: delete_bytes
        args: {block: null}
        expect:
          memory: {blocks_out: 1}

  - name: throws when there is no memory and no handler
    given: {fail_allocation: always}
    trials:
      - call: new_bytes
        args: {size: 24}
        expect: {calls: [malloc(24)], throws: std::bad_alloc, memory: {blocks_out: 0}}
      - call: try_long
        expect: {calls: [malloc(8)], returns: null, memory: {blocks_out: 0}}

  - name: tries again after the handler
    points: 2
    call: be_patient
    args: {rounds: 5}
    given:
      fail_allocation: {from: 1, times: 2}
    then:
      - call: new_bytes
        args: {size: 300}
        expect:
          calls:
            - malloc(300) -> null; patient_handler for i in 1..2
            - malloc(300) -> $p
          returns: $p
          memory: {blocks_out: 1}

  - name: notices that the handler has gone
    hidden: true
    call: be_patient
    args: {rounds: 3}
    given: {fail_allocation: always}
    then:
      - call: new_bytes
        args: {size: 5000000000}
        expect:
          calls:
            - malloc(5000000000); patient_handler for i in 1..3
            - malloc(5000000000)
          throws: std::bad_alloc

title: new (std::nothrow)
listing: probe.s
support: [probe_class.s]
declare: |
  struct Probe { long depth; long readings; Probe(long depth); };
  Probe *try_probe(long depth);
  char *try_zeros(size_t size);
cases:
  - name: constructs when there is memory
    call: try_probe
    args: {depth: 250}
    expect:
      calls:
        - operator new(16) -> $p
        - Probe::Probe($p, 250)
      returns: $p

  - name: gives null, and constructs nothing, when there is none
    points: 2
    call: try_probe
    args: {depth: 250}
    given: {fail_allocation: 1}
    expect:
      calls: [operator new(16) -> null, not Probe::Probe]
      returns: null

  - name: fills an array with zeros
    call: try_zeros
    args: {size: 5}
    expect:
      returns: $p
      heap:
        live: [{at: $p, by: "new[]", size: 5, value: {hex: 00 00 00 00 00}}]

  - name: gives null for an array that no machine has room for
    call: try_zeros
    args: {size: 0x7000000000000000}
    expect:
      calls: ["operator new[](0x7000000000000000) -> null"]
      returns: null

  - name: works for any depth and size
    hidden: true
    trials:
      - {call: try_probe, args: {depth: -9000000000}, expect: {returns: {new_block: {depth: -9000000000, readings: 0}}}}
      - call: try_zeros
        args: {size: 16}
        expect:
          returns: $p
          heap:
            live: [{at: $p, size: 16, type: "long[2]", value: [0, 0]}]
      - {call: try_zeros, args: {size: 0}, expect: {returns: $p, heap: {live: [{at: $p, size: 0}]}}}

title: malloc against new
listing: convert.s
support: [sample_class.s]
declare: |
  struct Reading { int sensor; int value; };
  struct Sample { int sensor; int value; long uses; Sample(int sensor, int value); ~Sample(); };
  Sample *to_sample(Reading *reading);
  Reading *to_reading(Sample *sample);
cases:
  - name: to_sample constructs, and frees the reading
    points: 2
    call: to_sample
    args: {reading: {sensor: 7, value: -40}}
    given:
      allocated: {reading: malloc}
    expect:
      calls:
        - operator new(16) -> $p
        - Sample::Sample($p, 7, -40)
        - free($reading)
      returns: $p
      heap:
        live: [{at: $p, by: new, type: Sample, value: {sensor: 7, value: -40, uses: 0}}]

  - name: to_reading copies, and deletes the sample
    points: 2
    call: to_reading
    args: {sample: {sensor: 3, value: 451, uses: 9}}
    given:
      allocated: {sample: new}
    expect:
      calls:
        - malloc(8) -> $p
        - Sample::~Sample($sample)
        - operator delete($sample, 16)
      returns: $p
      heap:
        live: [{at: $p, by: malloc, type: Reading, value: {sensor: 3, value: 451}}]

  - name: without memory, new throws
    call: to_sample
    args: {reading: {sensor: 7, value: -40}}
    given: {allocated: {reading: malloc}, fail_allocation: 1}
    expect:
      throws: std::bad_alloc
      heap:
        live: [{at: $reading, type: Reading, value: {sensor: 7, value: -40}}]

  - name: without memory, malloc returns null
    call: to_reading
    args: {sample: {sensor: 3, value: 451, uses: 9}}
    given: {allocated: {sample: new}, fail_allocation: 1}
    expect:
      calls: [malloc(8) -> null, not Sample::~Sample]
      returns: null
      heap:
        live: [{at: $sample, type: Sample, value: {sensor: 3, value: 451, uses: 9}}]

  - name: converts there and back
    hidden: true
    call: to_sample
    args: {reading: {sensor: 100000, value: -2000000000}}
    given:
      allocated: {reading: malloc}
    expect: {returns: $there}
    then:
      - call: to_reading
        args: {sample: $there}
        expect:
          returns: {new_block: {sensor: 100000, value: -2000000000}}

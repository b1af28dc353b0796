title: A thermostat's bits
listing: thermostat.s
declare: |
  struct Reading { short tenths; short target; char heating; };
  extern short SENSOR_PORT;
  extern unsigned char STATUS_PORT;
  extern unsigned LAMP_PORT;
  int read_sensor(struct Reading *out);
  void set_lamps(struct Reading reading);
  unsigned swap_nibbles(unsigned word);
cases:
  - name: read_sensor fills in the reading
    points: 2
    call: read_sensor
    args: {out: _}
    trials:
      - given: {globals: {SENSOR_PORT: 2480, STATUS_PORT: 0b10010101}}
        expect: {returns: 0, memory: {out: {tenths: 220, target: 210, heating: 1}}, changes: out}
      - given: {globals: {SENSOR_PORT: 3, STATUS_PORT: 0b01100000}}
        expect: {returns: 0, memory: {out: {tenths: -400, target: 0, heating: 0}}, changes: out}

  - name: read_sensor leaves the reading alone on an error
    call: read_sensor
    args: {out: {tenths: 1, target: 2, heating: 3}}
    given: {globals: {SENSOR_PORT: -1, STATUS_PORT: 0b10010101}}
    expect: {returns: 1, changes: []}

  - name: set_lamps takes its struct in a register
    points: 2
    call: set_lamps
    given: {globals: {LAMP_PORT: 0xffffffff}}
    trials:
      - {args: [{tenths: -50, target: 200, heating: 1}], expect: {memory: {LAMP_PORT: 0b1001}}}
      - {args: [{tenths: 200, target: 200, heating: 0}], expect: {memory: {LAMP_PORT: 0b0010}}}
      - {args: [{tenths: 305, target: 180, heating: 0}], expect: {memory: {LAMP_PORT: 0b0100}}}

  - name: swap_nibbles uses only bit operations
    call: swap_nibbles
    rules:
      in: swap_nibbles
      forbid: {instructions: [conditional-jump, floating-point, call], globals: true}
    generate: {count: 200}
    args: [{random: [0, 0xffffffff]}]
    expect: {like_solution: returns}

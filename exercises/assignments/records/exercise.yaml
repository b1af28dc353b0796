title: A buffered reader of records
listing: records.asm
dialect: nasm
declare: |
  bool open_both(int argc, char **argv, int *in, int *out);
  bool next_record(int in, uint8_t *record);
  void copy_reversed(int in, int out);
cases:
  - name: checks its arguments
    call: open_both
    args: {argc: 2, argv: [prog, in.bin], in: [-1], out: [-1]}
    expect: {returns: false, stdout: "usage: records IN OUT\n", changes: []}

  - name: reports a file that will not open, and closes the other
    call: open_both
    args: {argc: 3, argv: [prog, in.bin, out.bin], in: _, out: _}
    trials:
      - expect: {returns: false, stdout: "cannot open the input\n", files: {out.bin: null}}
      - given: {files: {in.bin: x}, fail_syscall: {open: 2}}
        expect: {returns: false, stdout: "cannot create the output\n", open_files: 0}

  - name: keeps its place between calls
    call: open_both
    args: {argc: 3, argv: [prog, in.bin, out.bin], in: _, out: _}
    given: {files: {in.bin: {hex: 00 01 02 ff 0a 0d 00 00}}}
    expect: {returns: true, memory: {in: [$from], out: [$to]}, open_files: 2}
    then:
      - {call: next_record, args: [$from, [_, _, _, _]], expect: {returns: true, memory: {record: {hex: 00 01 02 ff}}}}
      - {call: next_record, args: [$from, [_, _, _, _]], expect: {returns: true, memory: {record: {hex: 0a 0d 00 00}}}}
      - {call: next_record, args: [$from, [_, _, _, _]], expect: {returns: false}}

  - name: copies with two reads at most
    points: 2
    rules: {max_syscalls: {read: 2}}
    call: open_both
    args: {argc: 3, argv: [prog, in.bin, out.bin], in: _, out: _}
    given: {files: {in.bin: {hex: 01 02 03 04 00 00 80 ff 0a 0b 0c 0d}, out.bin: an old and longer file}}
    expect: {returns: true, memory: {in: [$from], out: [$to]}}
    then:
      - call: copy_reversed
        args: [$from, $to]
        expect: {files: {out.bin: {hex: 04 03 02 01 ff 80 00 00 0d 0c 0b 0a}}, open_files: 0}

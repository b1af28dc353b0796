title: Catching bad_alloc
listing: reserve.s
support: [approve.s]
declare: |
  void approve(size_t size);
  char *reserve(size_t size);
cases:
  - name: returns the block when there is memory
    call: reserve
    args: {size: 100}
    expect:
      calls:
        - approve(100)
        - operator new[](100) -> $p
      returns: $p
      stdout: ""

  - name: catches the failure of a huge request
    points: 2
    call: reserve
    args: {size: 0x7fffffffffffffff}
    expect:
      calls:
        - operator new[](0x7fffffffffffffff)
        - __cxa_begin_catch
        - __cxa_end_catch
      returns: null
      stdout: "std::bad_alloc\n"

  - name: lets other exceptions through
    call: reserve
    args: {size: 100}
    given:
      throw: {in: approve, type: std::invalid_argument}
    expect:
      throws: std::invalid_argument
      calls: ["not operator new[]"]
      stdout: ""

  - name: catches a derived class, and a small request's failure
    hidden: true
    call: reserve
    args: {size: 12}
    trials:
      - given:
          throw: {in: approve, type: std::bad_array_new_length}
        expect: {returns: null, stdout: "std::bad_array_new_length\n"}
      - given: {fail_allocation: 1}
        expect: {returns: null, stdout: "std::bad_alloc\n"}

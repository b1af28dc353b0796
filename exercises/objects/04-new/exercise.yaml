title: new is two steps
listing: train.s
support: [car_class.s]
declare: |
  struct Car { Car *next; int seats; Car(int seats); };
  Car *add_two(Car *last, int first_seats, int second_seats);
cases:
  - name: allocates and constructs each car in turn
    points: 2
    call: add_two
    args: {last: {seats: 2}, first_seats: 48, second_seats: 60}
    expect:
      calls:
        - operator new(16) -> $first
        - Car::Car($first, 48)
        - operator new(16) -> $second
        - Car::Car($second, 60)
      returns: $second
      memory: {last: {next: $first, seats: 2}}
      heap:
        live:
          - {at: $first, by: new, type: Car, value: {next: $second, seats: 48}}
          - {at: $second, by: new, type: Car, value: {next: null, seats: 60}}

  - name: changes nothing when the first new fails
    call: add_two
    args: {last: {seats: 2}, first_seats: 48, second_seats: 60}
    given: {fail_allocation: 1}
    expect:
      throws: std::bad_alloc
      calls: [not Car::Car]
      changes: []

  - name: keeps the first car when the second new fails
    call: add_two
    args: {last: {seats: 2}, first_seats: 48, second_seats: 60}
    given: {fail_allocation: 2}
    hint: Store the first car in last->next before you allocate the second.
    expect:
      throws: std::bad_alloc
      calls:
        - Car::Car($first, 48)
      memory: {last: {next: $first}}

  - name: the address comes from malloc, and becomes this
    support: [own_malloc.s]
    call: add_two
    args: {last: {seats: 2}, first_seats: 48, second_seats: 60}
    expect:
      calls:
        - operator new(16) -> $first
        - malloc(16) -> $first          # the library's call, not the student's
        - Car::Car($first, 48)
        - ...

  - name: works for any seats
    hidden: true
    call: add_two
    generate: {count: 3}
    args: {last: {seats: 0}, first_seats: {random: [1, 99999]}, second_seats: {random: [1, 99999]}}
    expect:
      returns: $second
      calls:
        - Car::Car(_, $first_seats)
        - Car::Car($second, $second_seats)

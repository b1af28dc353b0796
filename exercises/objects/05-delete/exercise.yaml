title: delete, and an object that owns another
listing: boat.s
support: [engine_class.s]
declare: |
  struct Engine { long hours; ~Engine(); };
  struct Boat { long length; Engine *engine; long crew; ~Boat(); };
  void scrap(Boat *boat);
cases:
  - name: the destructor deletes the engine, and leaves the boat's memory
    call: Boat::~Boat
    args: [{length: 9, engine: {hours: 120}, crew: 2}]
    given:
      allocated: {this: new}
    expect:
      calls:
        - Engine::~Engine($engine)
        - operator delete($engine, 8)
      heap:
        live: [{at: $this}]

  - name: scrap destroys, then frees
    points: 2
    call: scrap
    args:
      boat: {length: 12, engine: {hours: 800}, crew: 3}
    given:
      allocated: {boat: new}
    expect:
      calls:
        - Engine::~Engine($engine)
        - operator delete($engine, 8)
        - operator delete($boat, 24)
      heap: {live: []}

  - name: scraps a boat that has no engine
    call: scrap
    args:
      boat: {length: 4, engine: null, crew: 1}
    given:
      allocated: {boat: new}
    expect:
      calls: [not Engine::~Engine]
      heap: {live: []}

  - name: does nothing with null
    needs: scrap destroys, then frees
    call: scrap
    args: {boat: null}
    hint: Deleting a null pointer is allowed, and runs no destructor.
    expect:
      calls: [not Engine::~Engine]

  - name: destroys a boat that is not on the heap
    hidden: true
    needs: the destructor deletes the engine, and leaves the boat's memory
    call: Boat::~Boat
    args: [{length: 3, engine: null, crew: 0}]
    expect:
      calls: [not Engine::~Engine]
      heap: {frees: 0}

title: Find the bug
listing: jobs.s
support: [job_class.s]
declare: |
  struct Job { Job *next; long id; long cost; Job(long cost); ~Job(); };
  void estimate(long *costs, size_t count);
  Job *hire(long cost);
  long finish(Job *job);
  long budget(size_t count);
  void cancel_all(Job *jobs);
cases:
  - name: hire
    call: hire
    args: {cost: 250}
    expect:
      calls:
        - operator new(24) -> $job
        - Job::Job($job, 250)
      returns: $job

  - name: finish
    call: finish
    args: {job: {id: 1, cost: 250}}
    given:
      allocated: {job: new}
    expect:
      returns: 250
      calls: [Job::~Job($job)]
      heap: {live: []}

  - name: budget
    call: budget
    trials:
      - args: {count: 4}
        expect:
          returns: 100
          calls:
            - operator new[](32) -> $costs
            - estimate($costs, 4)
      - {args: {count: 0}, expect: {returns: 0}}

  - name: cancel_all
    call: cancel_all
    trials:
      - args:
          jobs: [{id: 1}, {id: 2}, {id: 3}]
        given:
          allocated: {jobs: "new[]"}
        expect:
          calls: [Job::~Job($jobs+24*i) for i in 2..0]
          heap: {live: []}
      - {args: {jobs: null}, expect: {calls: [not Job::~Job]}}

  - name: all four, with other numbers
    hidden: true
    call: hire
    args: {cost: 7000000000}
    expect: {returns: $job}
    then:
      - {call: finish, args: {job: $job}, expect: {returns: 7000000000}}
      - {call: budget, args: {count: 100}, expect: {returns: 50500}}
      - call: cancel_all
        args:
          jobs: [{id: 1}]
        given:
          allocated: {jobs: "new[]"}
        expect:
          calls: [Job::~Job($jobs)]
          heap: {live: []}

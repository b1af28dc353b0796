title: What two arrays have in common
listing: common.s
declare: |
  extern int common[4];
  extern int found;
limits: {steps: 10000}
cases:
  - name: finds the shared numbers
    fragment: true
    support: overlapping.s
    expect:
      memory: {found: 3, common: [7, 12, 30, 99]}

  - name: finds none
    fragment: true
    support: apart.s
    expect:
      memory: {found: 0, common: [99, 99, 99, 99]}

  - name: takes an empty array
    hidden: true
    fragment: true
    support: empty.s
    expect:
      memory: {found: 0, common: [99, 99, 99, 99]}

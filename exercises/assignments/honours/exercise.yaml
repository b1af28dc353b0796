title: The honours list
listing: honours.asm
dialect: nasm
declare: |
  struct Entry { uint8_t mark; char *name; uint16_t year; };
  char **honours(const struct Entry *entries, uint32_t count, uint8_t least);
  void curve(uint8_t *marks, size_t count, uint8_t bonus);
cases:
  - name: copies the names of those who reach the mark
    points: 2
    call: honours
    args:
      entries:
        - {mark: 200, name: Ada, year: 2}
        - {mark: 149, name: Bo, year: 1}
        - {mark: 150, name: Cyrus, year: 3}
        - {mark: 20, name: Di, year: 1}
      count: 4
      least: 150
    expect:
      returns: {new_block: [{new_block: Ada}, {new_block: Cyrus}, null]}
      changes: []

  - name: gives an empty list
    call: honours
    args: {entries: [], count: 0, least: 0}
    expect:
      returns: {new_block: [null]}

  - name: curves sixteen marks at a time
    points: 2
    call: curve
    rules: {in: curve, require: {instructions: packed}, max_steps: 60}
    generate: {count: 5}
    args:
      marks: {random_list: {random: [0, 255]}, length: 64}
      count: {length_of: marks}
      bonus: {random: [1, 90]}
    expect: {like_solution: marks}

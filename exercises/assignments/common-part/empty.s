        .data
        .globl  left, left_count, right, right_count, common, found
left:
left_count:     .long 0
right:          .long 0
right_count:    .long 1
common:         .fill 4, 4, 99
found:          .long -1

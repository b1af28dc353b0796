        .data
        .globl  left, left_count, right, right_count, common, found
left:           .long 1, 99
left_count:     .long 2
right:          .long 0, 2, 4
right_count:    .long 3
common:         .fill 4, 4, 99
found:          .long -1

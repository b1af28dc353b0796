        .data
        .globl  left, left_count, right, right_count, common, found
left:           .long -9, -4, 7, 12, 30
left_count:     .long 5
right:          .long 5, 7, 12, 30, 31, 40
right_count:    .long 6
common:         .fill 4, 4, 99
found:          .long -1

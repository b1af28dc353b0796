// n = 16
/* Eleven queens: backtracking, with many short calls. */
enum { SIZE = 11 };

static int is_safe(const int *columns, int row, int column) {
    for (int i = 0; i < row; i++)
        if (columns[i] == column || columns[i] - column == row - i || column - columns[i] == row - i) return 0;
    return 1;
}

static long place(int *columns, int row) {
    long ways = row == SIZE;
    for (int column = 0; column < SIZE && row < SIZE; column++)
        if (is_safe(columns, row, column)) columns[row] = column, ways += place(columns, row + 1);
    return ways;
}

long kernel(long n) {
    int columns[SIZE];
    long ways = 0;
    while (n--) ways += place(columns, 0);
    return ways;
}

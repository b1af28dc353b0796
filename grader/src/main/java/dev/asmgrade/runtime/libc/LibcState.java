package dev.asmgrade.runtime.libc;

/** What libc's small stateful functions remember. */
public final class LibcState {
    private static final int DEGREE = 31;
    private static final int SEPARATION = 3;

    /** Where {@code strtok} goes on. */
    long nextToken;

    private final int[] table = new int[DEGREE];
    private int rear = -1;

    /** Seeds glibc's additive feedback generator. */
    void seed(int seed) {
        table[0] = seed == 0 ? 1 : seed;
        for (int i = 1; i < DEGREE; i++) {
            table[i] = (int) Math.floorMod(16807L * table[i - 1], (long) Integer.MAX_VALUE);
        }
        rear = 0;
        for (int i = 0; i < 10 * DEGREE; i++) {
            random();
        }
    }

    int random() {
        if (rear < 0) {
            seed(1);
        }
        int front = (rear + SEPARATION) % DEGREE;
        table[front] += table[rear];
        rear = (rear + 1) % DEGREE;
        return table[front] >>> 1;
    }
}

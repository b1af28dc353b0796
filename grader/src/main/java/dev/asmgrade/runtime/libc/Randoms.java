package dev.asmgrade.runtime.libc;

import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.Definition;
import org.jspecify.annotations.Nullable;

/** glibc's pseudo-random sequences. */
final class Randoms {
    private static final int DEGREE = 31;
    private static final int SEPARATION = 3;

    private final int[] table = new int[DEGREE];
    private int rear = -1;
    private long state48;

    static @Nullable Definition find(String name) {
        return switch (name) {
            case "rand" -> Definition.leaf("int rand(void)", call -> of(call).random());
            case "random" -> Definition.leaf("long random(void)", call -> of(call).random());
            case "srand", "srandom" ->
                Definition.action("void srand(unsigned seed)", call -> {
                    call.machine().charge(100);
                    of(call).seed(call.intArgument(0));
                });
            case "rand_r" -> Definition.leaf("int rand_r(unsigned *seed)", Randoms::randR);
            case "srand48" ->
                Definition.action(
                        "void srand48(unsigned seed)", call -> of(call).state48 = call.argument(0) << 16 | 0x330e);
            case "drand48" ->
                Definition.leaf(
                        "double drand48(void)", call -> Double.doubleToRawLongBits(of(call).next48() * 0x1p-48));
            case "lrand48" -> Definition.leaf("long lrand48(void)", call -> of(call).next48() >>> 17);
            case "mrand48" -> Definition.leaf("long mrand48(void)", call -> (int) (of(call).next48() >>> 16));
            default -> null;
        };
    }

    private static Randoms of(Call call) {
        return call.state().libc().randoms;
    }

    /** Seeds the additive feedback generator. */
    private void seed(int seed) {
        table[0] = seed == 0 ? 1 : seed;
        for (int i = 1; i < DEGREE; i++) {
            table[i] = (int) Math.floorMod(16807L * table[i - 1], (long) Integer.MAX_VALUE);
        }
        rear = 0;
        for (int i = 0; i < 10 * DEGREE; i++) {
            random();
        }
    }

    private int random() {
        if (rear < 0) {
            seed(1);
        }
        int front = (rear + SEPARATION) % DEGREE;
        table[front] += table[rear];
        rear = (rear + 1) % DEGREE;
        return table[front] >>> 1;
    }

    /** POSIX's linear congruence. */
    private long next48() {
        state48 = (state48 * 0x5_deec_e66dL + 0xb) & ((1L << 48) - 1);
        return state48;
    }

    /** Three rounds of the C standard's sample generator give 11, 10 and 10 bits. */
    private static long randR(Call call) {
        int state = (int) call.memory().read(call.argument(0), 4);
        int result = 0;
        for (int round = 0; round < 3; round++) {
            state = state * 1103515245 + 12345;
            result = result << 10 ^ (state >>> 16) % (round == 0 ? 2048 : 1024);
        }
        call.memory().write(call.argument(0), 4, state);
        return result;
    }
}

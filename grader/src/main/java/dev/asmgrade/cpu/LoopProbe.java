package dev.asmgrade.cpu;

import dev.asmgrade.cpu.ir.Instruction;
import dev.asmgrade.cpu.ir.Slot;
import java.util.Arrays;

/**
 * Tests whether a run comes back to the state that it has now. If it does, it will go round for ever, and whole
 * rounds can be counted without being run. So the run still ends just where it would have.
 */
final class LoopProbe {
    private static final int MOST_STORES = 64;

    private final Cpu cpu;
    private final Instruction start;
    private final long startSteps;
    private final int depth;
    private final long[] state;

    /** The words that have been stored to, each followed by what it held at the start. */
    private final long[] stored = new long[2 * MOST_STORES];

    private int storedLength;
    private boolean spoilt;

    LoopProbe(Cpu cpu, Instruction start) {
        this.cpu = cpu;
        this.start = start;
        this.startSteps = cpu.steps;
        this.depth = cpu.calls.depth();
        this.state = Arrays.copyOf(cpu.slots, Slot.ZERO);
    }

    /** Something changed that is not compared. */
    void spoil() {
        spoilt = true;
    }

    boolean isSpoilt() {
        return spoilt;
    }

    void storing(long address, int size) {
        remember(address & -8);
        remember((address + size - 1) & -8);
    }

    private void remember(long word) {
        for (int i = 0; i < storedLength; i += 2) {
            if (stored[i] == word) {
                return;
            }
        }
        spoilt |= storedLength == stored.length;
        if (!spoilt) {
            stored[storedLength++] = word;
            stored[storedLength++] = cpu.space.peek(word, 8);
        }
    }

    /** The steps in a round, if the state is the same again; else 0. */
    long period(Instruction at) {
        if (at != start
                || spoilt
                || cpu.calls.depth() != depth
                || !Arrays.equals(state, 0, Slot.ZERO, cpu.slots, 0, Slot.ZERO)) {
            return 0;
        }
        for (int i = 0; i < storedLength; i += 2) {
            if (cpu.space.peek(stored[i], 8) != stored[i + 1]) {
                return 0;
            }
        }
        return cpu.steps - startSteps;
    }
}

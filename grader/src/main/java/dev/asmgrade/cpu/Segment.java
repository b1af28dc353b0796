package dev.asmgrade.cpu;

import dev.asmgrade.cpu.alu.Integers;
import dev.asmgrade.cpu.alu.Lanes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sixteen MiB of the address space, of which only a window has storage. Each word has a state of two bits a byte: in
 * the low half a bit that is set unless the byte is defined, and in the high half one that is set unless it is
 * writable. A byte with both is inaccessible. So one test clears a load, and one a store.
 */
final class Segment {
    static final int SHIFT = 24;
    static final int SIZE = 1 << SHIFT;

    static final char DEFINED = 0;
    static final char UNDEFINED = 0x00ff;
    static final char READ_ONLY = 0xff00;
    static final char INACCESSIBLE = 0xffff;

    /** Stands for each segment that nothing has touched; it never changes. */
    static final Segment NONE = new Segment(0);

    /** A state given to addresses outside the window, to be applied when it grows. */
    record Pending(long from, long to, char state) {}

    final long start;
    final List<Pending> pending = new ArrayList<>();

    /** The window. */
    long base;

    long[] words = {};
    char[] states = {};

    /** No word below this one has been written since it was last made undefined. */
    int lowWater = Integer.MAX_VALUE;

    Segment(long start) {
        this.start = start;
    }

    static int numberOf(long address) {
        return (int) address >>> SHIFT;
    }

    /** A bit for each of {@code size} bytes. */
    static int bytes(int size) {
        return (1 << size) - 1;
    }

    /** Widens a bit for each byte to a mask of those bytes. */
    static long bitsOf(int bytes) {
        return Lanes.nonZero((bytes & 0xff) * 0x0101010101010101L & 0x8040201008040201L, 8);
    }

    long end() {
        return base + 8L * words.length;
    }

    boolean covers(long address) {
        return (address - base) >>> 3 < words.length;
    }

    int index(long address) {
        return (int) (address - base) >>> 3;
    }

    /** Whether an access lies in one word, and is to defined (a kind of 1) or writable (0x100) bytes. */
    boolean isClear(long address, int size, int kind) {
        int bytes = bytes(size) << ((int) address & 7);
        return covers(address) && bytes <= 0xff && (states[index(address)] & bytes * kind) == 0;
    }

    /** Some bytes within one word. */
    long value(long address, int size) {
        return words[index(address)] >>> (8 * address) & Integers.mask(8 * size);
    }

    /** Replaces some bytes within one word; {@code undefined} has a bit for each that is to be so. */
    void store(long address, int size, long value, int undefined) {
        int offset = (int) address & 7;
        put(
                index(address),
                bytes(size) << offset,
                Integers.mask(8 * size) << (8 * offset),
                value << (8 * offset),
                undefined << offset);
    }

    /** Replaces some bytes of a word. Those that are writable become defined, unless they are in {@code undefined}. */
    void put(int index, int bytes, long bits, long value, int undefined) {
        words[index] = words[index] & ~bits | value & bits;
        int state = states[index];
        if ((state | undefined) != 0) {
            int writable = bytes & ~(state >> 8);
            states[index] = (char) (state & ~writable | undefined & writable);
            lowWater = Math.min(lowWater, index);
        }
    }

    /** Gives a state to the part of a range that lies in the window: garbage if undefined, and zeros if readable. */
    void reset(long from, long to, char state, Garbage garbage) {
        long first = Math.max(from, base);
        long last = Math.min(to, end());
        if (first >= last) {
            return;
        }
        int firstWhole = index(first + 7);
        int endOfWhole = index(last);
        if ((first & 7) != 0) {
            reset(
                    firstWhole - 1,
                    bytes((int) Math.min(8, last - (first & -8))) & ~bytes((int) first & 7),
                    state,
                    garbage);
        }
        if ((last & 7) != 0 && firstWhole <= endOfWhole) {
            reset(endOfWhole, bytes((int) last & 7), state, garbage);
        }
        for (int index = firstWhole; index < endOfWhole; index++) {
            states[index] = state;
            if (state != INACCESSIBLE) {
                words[index] = state == UNDEFINED ? garbage.at(base + 8L * index) : 0;
            }
        }
    }

    private void reset(int index, int bytes, char state, Garbage garbage) {
        if (state != INACCESSIBLE) {
            long value = state == UNDEFINED ? garbage.at(base + 8L * index) : 0;
            words[index] ^= (words[index] ^ value) & bitsOf(bytes);
        }
        states[index] = (char) (states[index] ^ ((states[index] ^ state) & bytes * 0x101));
    }

    /** Widens the window. The new parts are inaccessible garbage. */
    void widen(long newBase, long newEnd, Garbage garbage) {
        int length = (int) (newEnd - newBase) >>> 3;
        int below = words.length == 0 ? 0 : (int) (base - newBase) >>> 3;
        long[] newWords = new long[length];
        char[] newStates = new char[length];
        for (int i = 0; i < below; i++) {
            newWords[i] = garbage.at(newBase + 8L * i);
        }
        for (int i = below + words.length; i < length; i++) {
            newWords[i] = garbage.at(newBase + 8L * i);
        }
        Arrays.fill(newStates, INACCESSIBLE);
        System.arraycopy(words, 0, newWords, below, words.length);
        System.arraycopy(states, 0, newStates, below, states.length);
        lowWater += lowWater == Integer.MAX_VALUE ? 0 : below;
        base = newBase;
        words = newWords;
        states = newStates;
    }
}

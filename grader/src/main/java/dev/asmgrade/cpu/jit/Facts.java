package dev.asmgrade.cpu.jit;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known at a point of a region from the way there. Nothing is known at an entry or the head of a loop. */
final class Facts {
    /** A word of memory that the code has located; an int local holds its index in a segment's window. */
    static final class Anchor {
        final int segment;
        final int local;

        /** Tells the anchors of a region apart. */
        final int number;

        Anchor(int segment, int local, int number) {
            this.segment = segment;
            this.local = local;
            this.number = number;
        }
    }

    /** An address so many bytes from an anchor. */
    record Pointer(Anchor anchor, long offset) {}

    /** By the local that holds each. */
    final Map<Integer, Pointer> pointers = new HashMap<>();

    /** The bits of words' states that are known to be clear, by {@link #key}. */
    final Map<Long, Integer> clearStates = new HashMap<>();

    @Nullable
    Comparison comparison;

    /** Whether the locals of the flags may hold something that takes work to compute. */
    boolean holdsFlags = true;

    /** Whether the carries may have been put off; see {@link Registers#deferCarries}. */
    boolean defersCarries = true;

    static long key(Anchor anchor, int word) {
        return ((long) anchor.number << 32) + word;
    }

    /** What holds whether control comes from here or from the other point, if there is one. */
    @SuppressWarnings("ReferenceEquality")
    Facts meet(@Nullable Facts otherOrNone) {
        Facts other = otherOrNone == null ? this : otherOrNone;
        Facts both = new Facts();
        for (Map.Entry<Integer, Pointer> own : pointers.entrySet()) {
            Pointer pointer = other.pointers.get(own.getKey());
            if (pointer != null
                    && pointer.anchor() == own.getValue().anchor()
                    && pointer.offset() == own.getValue().offset()) {
                both.pointers.put(own.getKey(), pointer);
            }
        }
        for (Map.Entry<Long, Integer> own : clearStates.entrySet()) {
            int clear = own.getValue() & other.clearStates.getOrDefault(own.getKey(), 0);
            if (clear != 0) {
                both.clearStates.put(own.getKey(), clear);
            }
        }
        both.comparison = comparison == other.comparison ? comparison : null;
        both.holdsFlags = holdsFlags || other.holdsFlags;
        both.defersCarries = defersCarries || other.defersCarries;
        return both;
    }
}

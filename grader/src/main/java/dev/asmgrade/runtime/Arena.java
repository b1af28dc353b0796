package dev.asmgrade.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The heap's addresses. Holes merge with their neighbours and wait in bins by size, and a table with an entry for each
 * 32 bytes finds a block from its address and a hole from either end, so every operation takes constant time.
 */
final class Arena {
    /** Two guards and one unit of contents. No two slots then share an entry of the table. */
    static final int SMALLEST_SLOT = 48;

    private static final int GRANULE = 32;
    private static final int PAGE = 4096;
    private static final int EXACT_BINS = 32;

    private static final class Hole extends Slot {
        @Nullable
        Hole previous;

        @Nullable
        Hole next;
    }

    private final long base;
    private final int capacity;
    private final @Nullable Hole[] bins = new Hole[64];
    private long filledBins;
    private @Nullable Slot[] tags = new Slot[PAGE / GRANULE];
    /** For each page, the block whose slot holds its first byte. */
    private @Nullable Block[] covers = new Block[2];

    private int top;
    private int reservedEnd;

    Arena(long base, int capacity) {
        this.base = base;
        this.capacity = capacity;
    }

    /** How far the slots reach. */
    int extent() {
        return top;
    }

    /** Reserves a slot for the next {@link #occupy}, and gives its address; 0 if there is no room. */
    long reserve(long bytes) {
        if (bytes > capacity) {
            return 0;
        }
        int size = (int) bytes;
        int bin = binOf(size);
        Hole hole = bins[bin];
        if (hole == null || hole.slotSize() < size) {
            long larger = filledBins & -2L << bin;
            hole = larger == 0 ? null : bins[Long.numberOfTrailingZeros(larger)];
        }
        if (hole == null) {
            return extend(size);
        }
        int start = hole.slotStart;
        remove(hole);
        reservedEnd = hole.slotSize() - size < SMALLEST_SLOT ? hole.slotEnd : start + size;
        if (reservedEnd < hole.slotEnd) {
            hole.slotStart = reservedEnd;
            insert(hole);
        }
        return base + start;
    }

    private long extend(int size) {
        if (size > capacity - top) {
            return 0;
        }
        int start = top;
        top += size;
        reservedEnd = top;
        if (top / GRANULE >= tags.length) {
            int pages = top / PAGE + top / PAGE / 2 + 1;
            tags = Arrays.copyOf(tags, pages * (PAGE / GRANULE));
            covers = Arrays.copyOf(covers, pages + 1);
        }
        return base + start;
    }

    void occupy(long slotAddress, Block block) {
        block.slotStart = (int) (slotAddress - base);
        block.slotEnd = reservedEnd;
        mark(block, block);
    }

    /** The bytes from a block's address to the end of its slot. */
    long room(Block block) {
        return base + block.slotEnd - block.address();
    }

    /** Hands a slot on to another block at the same address. */
    void replace(Block old, Block block) {
        block.slotStart = old.slotStart;
        block.slotEnd = old.slotEnd;
        mark(block, block);
    }

    void vacate(Block block) {
        mark(block, null);
        int start = block.slotStart;
        int end = block.slotEnd;
        Hole merged = null;
        if (start > 0 && tags[start / GRANULE - 1] instanceof Hole before && before.slotEnd == start) {
            remove(before);
            start = before.slotStart;
            merged = before;
        }
        if (tags[end / GRANULE] instanceof Hole after && after.slotStart == end) {
            remove(after);
            end = after.slotEnd;
            merged = after;
        }
        if (end == top) {
            top = start;
            return;
        }
        Hole hole = merged == null ? new Hole() : merged;
        hole.slotStart = start;
        hole.slotEnd = end;
        insert(hole);
    }

    private void mark(Block block, @Nullable Block value) {
        tags[(int) (block.address() - base) / GRANULE] = value;
        for (int page = (block.slotStart + PAGE - 1) / PAGE; page * PAGE < block.slotEnd; page++) {
            covers[page] = value;
        }
    }

    /** The block that starts at an address. */
    @Nullable
    Block at(long address) {
        long offset = address - base;
        return offset >= 0
                        && offset < top
                        && tags[(int) offset / GRANULE] instanceof Block block
                        && block.address() == address
                ? block
                : null;
    }

    /** The block whose slot holds an address. */
    @Nullable
    Block around(long address) {
        if (address < base || address >= base + top) {
            return null;
        }
        int offset = (int) (address - base);
        int page = offset / PAGE;
        for (int i = page; i <= page + 1; i++) {
            if (holds(covers[i], offset)) {
                return covers[i];
            }
        }
        int first = page * (PAGE / GRANULE);
        int own = offset / GRANULE;
        for (int distance = 0; distance < PAGE / GRANULE; distance++) {
            if (own - distance >= first && tags[own - distance] instanceof Block block && holds(block, offset)) {
                return block;
            }
            if (own + distance < tags.length && tags[own + distance] instanceof Block block && holds(block, offset)) {
                return block;
            }
        }
        return null;
    }

    private static boolean holds(@Nullable Block block, int offset) {
        return block != null && offset >= block.slotStart && offset < block.slotEnd;
    }

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        for (int i = 0; i <= top / GRANULE; i++) {
            if (tags[i] instanceof Block block) {
                blocks.add(block);
            }
        }
        return blocks;
    }

    /** Small sizes have a bin each, and larger ones a bin for each power of two. */
    private static int binOf(int size) {
        return size < 16 * EXACT_BINS ? size / 16 : EXACT_BINS + 22 - Integer.numberOfLeadingZeros(size);
    }

    private void insert(Hole hole) {
        int bin = binOf(hole.slotSize());
        Hole first = bins[bin];
        hole.previous = null;
        hole.next = first;
        if (first != null) {
            first.previous = hole;
        }
        bins[bin] = hole;
        filledBins |= 1L << bin;
        tags[hole.slotStart / GRANULE] = hole;
        tags[hole.slotEnd / GRANULE - 1] = hole;
    }

    private void remove(Hole hole) {
        int bin = binOf(hole.slotSize());
        if (hole.next != null) {
            hole.next.previous = hole.previous;
        }
        if (hole.previous != null) {
            hole.previous.next = hole.next;
        } else {
            bins[bin] = hole.next;
            filledBins &= hole.next == null ? ~(1L << bin) : -1L;
        }
        tags[hole.slotStart / GRANULE] = null;
        tags[hole.slotEnd / GRANULE - 1] = null;
    }
}

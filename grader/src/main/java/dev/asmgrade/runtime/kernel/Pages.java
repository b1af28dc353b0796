package dev.asmgrade.runtime.kernel;

import dev.asmgrade.image.Area;
import dev.asmgrade.runtime.Machine;
import java.util.BitSet;

/** The program break and the mappings. Fresh pages are zero. */
public final class Pages {
    public static final int SIZE = 4096;

    private final Machine machine;
    private final BitSet mapped = new BitSet();
    private long programBreak;

    Pages(Machine machine) {
        this.machine = machine;
        this.programBreak = Area.BRK.start(machine.arch());
    }

    public long programBreak() {
        return programBreak;
    }

    /** As the system call: the new break, or the old one if it cannot move there. */
    long moveBreak(long wanted) {
        long end = roundUp(programBreak);
        long newEnd = roundUp(wanted);
        if (Area.BRK.contains(machine.arch(), wanted) && machine.heap().claimPages(newEnd - end)) {
            if (newEnd > end) {
                machine.cpu().memory().allowZeroed(end, newEnd - end);
            } else if (newEnd < end) {
                machine.cpu().memory().forbid(newEnd, end - newEnd);
            }
            programBreak = wanted;
        }
        return programBreak;
    }

    long map(long length) {
        if (length <= 0 || length > Area.MMAP.capacity()) {
            return length == 0 ? -Errno.EINVAL : -Errno.ENOMEM;
        }
        long bytes = roundUp(length);
        int count = (int) (bytes / SIZE);
        // An unmapped page on each side stops an overrun from reaching a neighbour.
        int first = mapped.nextClearBit(0) + 1;
        for (int next = mapped.nextSetBit(first); next >= 0 && next <= first + count; next = mapped.nextSetBit(first)) {
            machine.charge(1);
            first = mapped.nextClearBit(next) + 1;
        }
        if ((long) first * SIZE + bytes > Area.MMAP.capacity()
                || !machine.heap().claimPages(bytes)) {
            return -Errno.ENOMEM;
        }
        mapped.set(first, first + count);
        long address = Area.MMAP.start(machine.arch()) + (long) first * SIZE;
        machine.cpu().memory().allowZeroed(address, bytes);
        return address;
    }

    int unmap(long address, long length) {
        if (address % SIZE != 0 || length <= 0) {
            return -Errno.EINVAL;
        }
        long start = Area.MMAP.start(machine.arch());
        if (Area.MMAP.contains(machine.arch(), address)) {
            int first = (int) ((address - start) / SIZE);
            int end = first + (int) (roundUp(Math.min(length, Area.MMAP.capacity())) / SIZE);
            for (int page = mapped.nextSetBit(first); page >= 0 && page < end; page = mapped.nextSetBit(page)) {
                mapped.clear(page);
                machine.heap().claimPages(-SIZE);
                machine.cpu().memory().forbid(start + (long) page * SIZE, SIZE);
            }
        }
        return 0;
    }

    private static long roundUp(long value) {
        return (value + SIZE - 1) & -SIZE;
    }
}

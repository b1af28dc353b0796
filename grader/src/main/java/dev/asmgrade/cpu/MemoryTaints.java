package dev.asmgrade.cpu;

import dev.asmgrade.image.Area;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Why each undefined byte of memory is so, in an observed run. Entries for bytes that are now defined are stale. */
final class MemoryTaints {
    private static final Origin FRESH_STACK = new Origin(Origin.Cause.FRESH_STACK, 0);
    private static final Origin FRESH_HEAP = new Origin(Origin.Cause.FRESH_HEAP, 0);

    /**
     * A range with one history.
     *
     * @param inPlace whether the bytes became undefined here, so that the history lacks their address
     * @param bits the undefined bits, as they lie in an aligned word
     */
    private record Run(long end, Taint taint, boolean inPlace, long bits) {
        Run endingAt(long newEnd) {
            return new Run(newEnd, taint, inPlace, bits);
        }
    }

    private final Cpu cpu;
    private final TreeMap<Long, Run> runs = new TreeMap<>();

    MemoryTaints(Cpu cpu) {
        this.cpu = cpu;
    }

    private @Nullable Run runAt(long address) {
        Map.Entry<Long, Run> entry = runs.floorEntry(address);
        return entry == null || entry.getValue().end() <= address ? null : entry.getValue();
    }

    Taint at(long address) {
        Run run = runAt(address);
        if (run != null && !run.inPlace()) {
            return run.taint();
        }
        boolean onStack = Area.STACK.contains(cpu.arch(), address);
        Origin origin =
                run == null ? (onStack ? FRESH_STACK : FRESH_HEAP) : run.taint().origin();
        // Once the stack has grown over what a call destroyed, it is just a variable that was never set.
        boolean regrown = onStack && origin.cause() == Origin.Cause.DESTROYED_BY_CALL && address >= cpu.stackPointer();
        return new Taint(regrown ? FRESH_STACK : origin, 0, null, address);
    }

    /** The undefined bits of a load whose undefined bytes are given. */
    long bits(long address, int bytes) {
        long bits = 0;
        Run run = null;
        for (int rest = bytes; rest != 0; rest &= rest - 1) {
            int offset = Integer.numberOfTrailingZeros(rest);
            long at = address + offset;
            run = run != null && at < run.end() ? run : runAt(at);
            long known = run == null ? 0 : run.bits() >>> (8 * at) & 0xff;
            bits |= (known == 0 ? 0xff : known) << (8 * offset);
        }
        return bits;
    }

    void store(long address, int size, Taint taint, long bits) {
        put(address, new Run(address + size, taint, false, Long.rotateLeft(bits, 8 * (int) address)));
    }

    void undefine(long from, long to, Origin origin) {
        put(from, new Run(to, new Taint(origin, 0, null, 0), true, -1));
    }

    private void put(long from, Run run) {
        if (from >= run.end()) {
            return;
        }
        Run same = runs.get(from);
        if (same == null || same.end() != run.end()) {
            split(from);
            split(run.end());
            runs.subMap(from, run.end()).clear();
        }
        runs.put(from, run);
    }

    private void split(long address) {
        Map.Entry<Long, Run> entry = runs.lowerEntry(address);
        if (entry != null && entry.getValue().end() > address) {
            runs.put(address, entry.getValue());
            runs.put(entry.getKey(), entry.getValue().endingAt(address));
        }
    }

    /** Copies the histories of a range that is about to be copied. */
    void copy(long to, long from, long length) {
        Map<Long, Run> moved = new TreeMap<>();
        long done = cpu.space.span(from, length, Segment.UNDEFINED);
        while (done < length) {
            long at = from + done;
            Run run = runAt(at);
            Long next = runs.higherKey(at);
            long end = Math.min(from + length, run != null ? run.end() : next != null ? next : Long.MAX_VALUE);
            long bits = run == null ? -1 : Long.rotateLeft(run.bits(), 8 * (int) (to - from));
            moved.put(to + done, new Run(end - from + to, at(at), false, bits));
            done = end - from + cpu.space.span(end, from + length - end, Segment.UNDEFINED);
        }
        for (Map.Entry<Long, Run> entry : moved.entrySet()) {
            put(entry.getKey(), entry.getValue());
        }
    }
}

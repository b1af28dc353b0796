package dev.asmgrade.cpu;

import dev.asmgrade.cpu.ir.Instruction;
import dev.asmgrade.cpu.ir.Slot;
import dev.asmgrade.cpu.jit.Compilation;
import dev.asmgrade.cpu.jit.Entry;
import dev.asmgrade.cpu.jit.Exit;
import dev.asmgrade.cpu.jit.FixedWindow;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Set;

/** A compiled region that is ready to run. */
final class LoadedRegion {
    /**
     * HotSpot compiles a method that is called often once, but one that loops for long once for each loop. So a
     * region pauses after few steps at first, and after one more at each call.
     */
    private static final int FIRST_SLICE = 32;

    private static final int LONGEST_SLICE = 1 << 15;
    private static final int MOST_FUEL = 1 << 30;

    final Set<Instruction> members;
    final Entry[] entries;

    /** How many regions before it were replaced, each by the next. */
    final int generation;

    /** Whether it accesses a segment whose window it does not take as fixed. */
    final boolean hasLooseWindows;

    long steps;

    private final Region region;
    private final Exit[] exits;
    private final int[] segments;
    private final long[][] windows;
    private int slice = FIRST_SLICE;

    LoadedRegion(
            Compilation compilation,
            Set<Instruction> members,
            int generation,
            Map<Integer, FixedWindow> fixed,
            boolean hasLooseWindows) {
        this.members = members;
        this.generation = generation;
        this.hasLooseWindows = hasLooseWindows;
        this.entries = compilation.entries().toArray(new Entry[0]);
        this.exits = compilation.exits().toArray(new Exit[0]);
        this.region = load(compilation);
        this.segments = new int[fixed.size()];
        this.windows = new long[fixed.size()][];
        int count = 0;
        for (Map.Entry<Integer, FixedWindow> window : fixed.entrySet()) {
            segments[count] = window.getKey();
            windows[count++] = window.getValue().words();
        }
    }

    /** A hidden class is unloaded once nothing refers to it. */
    private static Region load(Compilation compilation) {
        try {
            return MethodHandles.lookup()
                    .defineHiddenClassWithClassData(compilation.classFile(), compilation.constants(), true)
                    .lookupClass()
                    .asSubclass(Region.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Whether a window that it takes as fixed has moved; the segments of all such are added to a set. */
    boolean findMoved(Cpu cpu, Set<Integer> moved) {
        boolean found = false;
        for (int i = 0; i < segments.length; i++) {
            if (cpu.segments[segments[i]].words != windows[i]) {
                moved.add(segments[i]);
                found = true;
            }
        }
        return found;
    }

    /** Whether it can run from an entry now, and still leave the last step before a limit to the interpreter. */
    boolean hasRoom(Cpu cpu, long limit) {
        return fuel(cpu, limit) > 0;
    }

    private int fuel(Cpu cpu, long limit) {
        return (int) Math.min(MOST_FUEL, limit - cpu.steps - members.size() - 1);
    }

    /** Whether all is defined that an entry takes to be. */
    boolean admits(Cpu cpu, int entry) {
        long general = cpu.slots[Slot.UNDEFINED_GENERAL] & entries[entry].general();
        return (general | cpu.slots[Slot.UNDEFINED_VECTOR] & entries[entry].vector()) == 0;
    }

    /** Runs, and counts the steps. */
    Exit run(Cpu cpu, int entry, long limit) {
        int fuel = fuel(cpu, limit);
        slice = Math.min(slice + 1, LONGEST_SLICE);
        long answer = region.run(cpu, entry, fuel, Math.max(0, fuel - slice));
        Exit exit = exits[(int) answer];
        int taken = fuel - (int) (answer >> Integer.SIZE) + exit.uncharged();
        cpu.steps += taken;
        steps += taken;
        return exit;
    }
}

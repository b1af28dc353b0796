package dev.asmgrade.cpu;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.cpu.ir.Flow;
import dev.asmgrade.cpu.ir.Instruction;
import dev.asmgrade.cpu.ir.Profile;
import dev.asmgrade.cpu.ir.Slot;
import dev.asmgrade.cpu.jit.Compilation;
import dev.asmgrade.cpu.jit.Entry;
import dev.asmgrade.cpu.jit.Exit;
import dev.asmgrade.cpu.jit.FixedWindow;
import dev.asmgrade.cpu.jit.RegionCompiler;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The second tier: decides what to compile, and runs it. Regions never overlap. A new one takes in its neighbours whole
 * if they fit, and their classes can then be unloaded.
 */
final class Regions {
    private static final int MOST_INSTRUCTIONS = 400;
    private static final int SMALL_REGION = 16;

    /** What a failed bet costs, in interpreted steps. */
    private static final int MISS_STEPS = 50;

    /**
     * HotSpot compiles a method that is called often once, but one that loops for long once for each loop. So a
     * region gets little fuel at first, and a step more at each call.
     */
    private static final int FIRST_FUEL = 32;

    private static final int SETTLED_GENERATION = 4;

    private static final int MOST_FUEL = 1 << 15;

    /** Once a window has moved under a region, it must run this long before it is compiled for fixed ones again. */
    private static final long FIRST_PATIENCE = 1 << 27;

    private static final class Loaded {
        final Region region;
        final Set<Instruction> members;
        final Entry[] entries;
        final Exit[] exits;
        final int[] segments;
        final long[][] windows;
        int fuel = FIRST_FUEL;

        /** How many regions before it were replaced, one by the next. */
        int generation;

        long steps;
        boolean hasLooseWindows;

        Loaded(Compilation compilation, Set<Instruction> members, Map<Integer, FixedWindow> fixed) {
            this.segments = new int[fixed.size()];
            this.windows = new long[fixed.size()][];
            int count = 0;
            for (Map.Entry<Integer, FixedWindow> window : fixed.entrySet()) {
                segments[count] = window.getKey();
                windows[count++] = window.getValue().words();
            }

            this.members = members;
            this.entries = compilation.entries().toArray(new Entry[0]);
            this.exits = compilation.exits().toArray(new Exit[0]);
            try {
                // A hidden class is unloaded once nothing refers to it.
                this.region = MethodHandles.lookup()
                        .defineHiddenClassWithClassData(compilation.classFile(), compilation.constants(), true)
                        .lookupClass()
                        .asSubclass(Region.class)
                        .getDeclaredConstructor()
                        .newInstance();
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }

        boolean hasMoved(int window, Cpu cpu) {
            return cpu.segments[segments[window]].words != windows[window];
        }

        boolean fits(Cpu cpu) {
            for (int i = 0; i < segments.length; i++) {
                if (hasMoved(i, cpu)) {
                    return false;
                }
            }
            return true;
        }
    }

    private final Code code;

    private final long hotSteps;

    /** By {@link Instruction#region}. */
    private @Nullable Loaded[] loaded = new Loaded[8];

    private int count;
    private long patience;

    /** The segments whose windows have moved under compiled code. */
    private final Set<Integer> restless = new HashSet<>();

    /** Code is compiled once the interpreter has taken {@code hotSteps} in stretches from one instruction. */
    Regions(Code code, long hotSteps) {
        this.code = code;

        this.hotSteps = hotSteps;
    }

    /** Runs from the entry that the interpreter is at. The last step before {@code limit} is always the interpreter's. */
    void run(Cpu cpu, Interpreter interpreter, long limit) {
        Instruction start = interpreter.at;
        Loaded target = requireNonNull(loaded[start.region]);
        Entry entry = target.entries[start.entry];
        long[] slots = cpu.slots;
        int fuel = (int) Math.min(1 << 30, limit - cpu.steps - target.members.size() - 1);
        if (fuel <= 0) {
            interpreter.step(limit);
            return;
        }
        if (!target.fits(cpu)) {
            for (int i = 0; i < target.segments.length; i++) {
                if (target.hasMoved(i, cpu)) {
                    restless.add(target.segments[i]);
                }
            }
            patience = Math.max(FIRST_PATIENCE, 2 * patience);
            compile(cpu, start);
            return;
        }
        if (target.steps > patience && target.hasLooseWindows) {
            restless.clear();
            compile(cpu, start);
            return;
        }
        if ((slots[Slot.UNDEFINED_GENERAL] & entry.general() | slots[Slot.UNDEFINED_VECTOR] & entry.vector()) != 0) {
            interpreter.step(limit);
            warm(cpu, start, MISS_STEPS);
            return;
        }
        target.fuel = Math.min(target.fuel + 1, MOST_FUEL);
        long answer = target.region.run(cpu, start.entry, fuel, Math.max(0, fuel - target.fuel));
        Exit exit = target.exits[(int) answer];
        int steps = fuel - (int) (answer >> Integer.SIZE) + exit.uncharged();
        cpu.steps += steps;
        target.steps += steps;
        Instruction instruction = exit.instruction();
        interpreter.at = instruction;
        if (exit.reason() == Exit.Reason.MISSED) {
            interpreter.step(limit);
            if (instruction.profile.bets() != exit.bets()) {
                warm(cpu, instruction, MISS_STEPS);
            }
        } else if (exit.reason() != Exit.Reason.PAUSED) {
            cpu.site = instruction.address;
            if (instruction.flow == Flow.BRANCH) {
                slots[Slot.NEXT] = exit.reason() == Exit.Reason.BRANCHED ? 1 : 0;
            }
            interpreter.follow(instruction);
        }
    }

    /** Whether the interpreter, if it ran on from here for a while, might be long in finding its way back in. */
    boolean isHardToEnter(Instruction at) {
        return at.entry >= 0 && requireNonNull(loaded[at.region]).members.size() > SMALL_REGION;
    }

    /** Notes that the interpreter took some steps from an instruction, and compiles from there if that is worth it. */
    void warm(Cpu cpu, Instruction start, long steps) {
        Profile profile = start.profile;
        long hot = hotSteps << Math.min(generationOf(start), 16);
        if (start.region < 0 && profile.heat < hot / 2 && steps < hot / 4 && profile.heat + steps >= hot / 2) {
            // What was undefined only in a loop's first rounds need not be followed in all the others.
            profile.undefinedGeneral = 0;
            profile.undefinedVector = 0;
        }
        profile.heat += steps;
        if (profile.heat >= hot) {
            compile(cpu, start);
            profile.heat = 0;
        }
    }

    private int generationOf(Instruction instruction) {
        return instruction.region < 0 ? 0 : requireNonNull(loaded[instruction.region]).generation + 1;
    }

    private void compile(Cpu cpu, Instruction seed) {
        int generation = generationOf(seed);
        int own = seed.region < 0
                ? 0
                : requireNonNull(loaded[seed.region]).members.size();
        for (int most = MOST_INSTRUCTIONS; most > 0; ) {
            Set<Instruction> members = grow(seed, most);
            Map<Integer, FixedWindow> windows = windows(cpu, members);
            boolean loose = windows.keySet().removeAll(restless);
            Compilation compilation = RegionCompiler.compile(
                    members,
                    entries(seed, members, generation),
                    code,
                    cpu.arch().bits(),
                    windows);
            if (compilation.weight() <= Compilation.MOST_WEIGHT) {
                Loaded region = new Loaded(compilation, members, windows);
                region.generation = generation;
                region.hasLooseWindows = loose;
                install(region);

                break;
            }
            most = (int) (members.size() * 0.95 * Compilation.MOST_WEIGHT / compilation.weight());
            most = members.size() > own ? Math.max(most, own) : most;
        }
    }

    private static Map<Integer, FixedWindow> windows(Cpu cpu, Set<Instruction> members) {
        Map<Integer, FixedWindow> windows = new HashMap<>();
        for (Instruction member : members) {
            if (member.profile.segment >= 0 && !member.profile.irregular) {
                Segment segment = cpu.segments[member.profile.segment];
                cpu.space.makeRoom(segment);
                windows.put(
                        member.profile.segment, new FixedWindow(segment, segment.base, segment.words, segment.states));
            }
        }
        return windows;
    }

    /** The seed's own region, if it has one, and then what follows, the most often run first. */
    private Set<Instruction> grow(Instruction seed, int most) {
        Set<Instruction> members = new LinkedHashSet<>();
        List<Instruction> frontier = new ArrayList<>(List.of(seed));
        while (!frontier.isEmpty() && members.size() < most) {
            int best = frontier.size() - 1;
            for (int i = best - 1; i >= 0; i--) {
                best = frontier.get(i).profile.runs > frontier.get(best).profile.runs ? i : best;
            }
            Instruction next = frontier.remove(best);
            Set<Instruction> whole = next.region < 0 ? Set.of(next) : requireNonNull(loaded[next.region]).members;
            if (next.profile.runs == 0
                    || members.contains(next)
                    || (next != seed && members.size() + whole.size() > most)) {
                continue;
            }
            for (Instruction member : whole) {
                if (members.size() < most) {
                    members.add(member);
                    addFollowers(member, frontier);
                }
            }
        }
        return members;
    }

    /** What follows a call belongs with it, even if the callee is in the library or in another region. */
    private void addFollowers(Instruction member, List<Instruction> frontier) {
        frontier.addAll(member.successors());
        if (member.flow.isCall()) {
            frontier.add(code.apply(member.end));
        }
    }

    /**
     * The seed, and where control comes in from the runtime or from other code. HotSpot does best with few entries, so
     * earlier seeds stay entries only in a region that is compiled again and again.
     */
    private Set<Instruction> entries(Instruction seed, Set<Instruction> members, int generation) {
        Set<Instruction> entries = new HashSet<>(Set.of(seed));
        for (Instruction from : code.translated()) {
            for (Instruction to : from.successors()) {
                if (!members.contains(from) || !from.runsOnInto(to)) {
                    entries.add(to);
                }
            }
        }
        for (Instruction member : members) {
            if (member.profile.resumed
                    || (generation >= SETTLED_GENERATION && (member.entry >= 0 || member.profile.heat >= hotSteps))) {
                entries.add(member);
            }
        }
        return entries;
    }

    private void install(Loaded region) {
        for (Instruction member : region.members) {
            if (member.region >= 0) {
                drop(member.region);
            }
        }
        if (count == loaded.length) {
            loaded = Arrays.copyOf(loaded, 2 * count);
        }
        for (Instruction member : region.members) {
            member.region = count;
            member.profile.heat = 0;
        }
        for (int i = 0; i < region.entries.length; i++) {
            region.entries[i].instruction().entry = i;
        }
        loaded[count++] = region;
    }

    private void drop(int number) {
        for (Instruction member : requireNonNull(loaded[number]).members) {
            member.region = -1;
            member.entry = -1;
        }
        loaded[number] = null;
    }
}

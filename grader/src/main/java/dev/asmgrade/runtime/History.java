package dev.asmgrade.runtime;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.abi.Convention;
import dev.asmgrade.cpu.Cpu;
import dev.asmgrade.cpu.Observer;
import dev.asmgrade.cpu.Taint;
import dev.asmgrade.image.Area;
import dev.asmgrade.image.Owner;
import dev.asmgrade.x86.Flag;
import dev.asmgrade.x86.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a replay remembers, so that a finding can name the lines behind it. Sites are the student's instructions. */
public final class History implements Observer {
    private static final int MAX_PATH = 1 << 20;
    private static final int MAX_USES = 1 << 16;
    private static final int MAX_WRITTEN_BYTES = 1 << 19;

    /** An undefined value made a difference at {@code site}, after {@code position} instructions of the record. */
    public record Use(Taint taint, long site, long instruction, int position, boolean byJudge) {}

    private final Observer next;
    private final long firstStep;
    private final long[] registerWriters = new long[32];
    private final long[] savedBefore = new long[6];
    private final Map<Long, Long> memoryWriters = new HashMap<>();
    private final Map<Long, Long> callers = new HashMap<>();
    private final List<Use> uses = new ArrayList<>();
    private @Nullable Machine machine;
    private List<Register> calleeSaved = List.of();
    private int[] path = new int[256];
    private int length;
    private long directionSetAt;
    private long narrowPush;
    private long lastStackPointer;
    private long lastSite;
    private boolean judging;

    /** Records from a step on, and passes all that it hears to {@code next}. */
    public History(long firstStep, Observer next) {
        this.firstStep = firstStep;
        this.next = next;
    }

    public History(long firstStep) {
        this(firstStep, new Observer() {});
    }

    void attach(Machine running) {
        machine = running;
        calleeSaved = Convention.calleeSaved(running.arch());
        running.cpu().observeFrom(firstStep);
    }

    /** The machine that is being recorded. */
    public Machine machine() {
        return requireNonNull(machine);
    }

    public long firstStep() {
        return firstStep;
    }

    /** While the harness reads and writes, no line is to blame. */
    public void setJudging(boolean isJudging) {
        judging = isJudging;
    }

    @Override
    public void before(Cpu cpu, long address) {
        if (length < MAX_PATH) {
            path = length < path.length ? path : Arrays.copyOf(path, 2 * length);
            path[length++] = (int) address;
        }
        for (int i = 0; i < calleeSaved.size(); i++) {
            savedBefore[i] = cpu.peek(calleeSaved.get(i));
        }
        if (!cpu.peek(Flag.DF)) {
            directionSetAt = address;
        }
        if (Math.abs(lastStackPointer - cpu.stackPointer()) == 2) {
            narrowPush = lastSite;
        }
        Activation top = machine == null ? null : machine.top();
        if (top != null && top.callee() == Owner.TEACHER) {
            callers.merge(address, site(), (earlier, later) -> earlier.equals(later) ? earlier : 0L);
        }
        lastStackPointer = cpu.stackPointer();
        lastSite = address;
        next.before(cpu, address);
    }

    @Override
    public void wrote(Register register) {
        long site = site();
        registerWriters[slot(register)] = site;
        int index = register.isXmm() || machine == null
                ? -1
                : calleeSaved.indexOf(register.resizedTo(machine.arch().bits()));
        List<Activation> activations = machine == null ? List.of() : machine.activations();
        for (int i = activations.size() - 1; index >= 0 && i >= 0; i--) {
            Activation activation = activations.get(i);
            if (activation.callee() == Owner.STUDENT && activation.caller() != Owner.STUDENT) {
                if (activation.saved(index) == savedBefore[index] && site == lastSite) {
                    activation.changedAt =
                            activation.changedAt == null ? new long[savedBefore.length] : activation.changedAt;
                    activation.changedAt[index] = site;
                }
                break;
            }
        }
        next.wrote(register);
    }

    @Override
    public void wrote(long address, long size) {
        if (memoryWriters.size() > MAX_WRITTEN_BYTES) {
            memoryWriters.clear();
        }
        Long site = site();
        boolean destroyed = size > 16
                && machine != null
                && Area.STACK.contains(machine.arch(), address)
                && address < machine.cpu().stackPointer();
        for (long i = 0; i < Math.min(size, 4096) && !destroyed; i++) {
            memoryWriters.put(address + i, site);
        }
        next.wrote(address, size);
    }

    @Override
    public void used(Taint taint) {
        if (uses.size() < MAX_USES && machine != null) {
            uses.add(new Use(taint, machine.studentSite(), lastSite, length, judging));
        }
        next.used(taint);
    }

    private long site() {
        return judging || machine == null ? 0 : machine.studentSite();
    }

    private static int slot(Register register) {
        return (register.isXmm() ? 16 : 0) + register.number();
    }

    /** The last write to a register; 0 if the student made none. */
    public long writerOf(Register register) {
        return registerWriters[slot(register)];
    }

    public long writerOf(long address) {
        return memoryWriters.getOrDefault(address, 0L);
    }

    /** The student's call that led to one of the teacher's instructions; 0 if none did, or several. */
    public long callerOf(long instruction) {
        return callers.getOrDefault(instruction, 0L);
    }

    long directionSetAt() {
        return directionSetAt;
    }

    /** The last instruction that moved the stack pointer by two bytes; 0 if none did. */
    public long narrowPush() {
        return narrowPush;
    }

    public List<Use> uses() {
        return uses;
    }

    /** How many instructions two records have in common before they part; -1 if they never do. */
    public int sharedPath(History other) {
        return Arrays.mismatch(path, 0, length, other.path, 0, other.length);
    }
}

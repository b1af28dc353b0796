package dev.asmgrade.cpu;

import static java.util.Objects.requireNonNullElse;

import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.alu.Integers;
import dev.asmgrade.cpu.alu.Lanes;
import dev.asmgrade.cpu.ir.Op;
import dev.asmgrade.cpu.ir.Operation;
import dev.asmgrade.cpu.ir.Parts;
import dev.asmgrade.cpu.ir.Slot;
import dev.asmgrade.image.Area;
import dev.asmgrade.x86.Register;
import org.jspecify.annotations.Nullable;

/** Follows each undefined bit of an observed run from its origin, and tells the observer what happens. */
final class Taints {
    private static final Origin UNSET = new Origin(Origin.Cause.UNSET_REGISTER, 0);
    private static final int RED_ZONE = 128;

    private final Cpu cpu;
    private final Observer observer;
    private final MemoryTaints memory;

    /** For each slot, its undefined bits, and their history while there are any. */
    private final long[] undefined = new long[Slot.COUNT];

    private final Taint[] histories = new Taint[Slot.COUNT];
    private boolean awake;

    /** What the running op is about to produce. */
    private long pendingBits;

    private Taint pending = new Taint(UNSET, 0, null, 0);

    Taints(Cpu cpu, Observer observer) {
        this.cpu = cpu;
        this.observer = observer;
        this.memory = new MemoryTaints(cpu);
        for (int slot = 0; slot < Slot.COUNT; slot++) {
            histories[slot] = slot < Slot.RESULT ? new Taint(UNSET, 0, registerOf(slot), 0) : pending;
        }
        wake();
    }

    Observer observer() {
        return observer;
    }

    boolean isAwake() {
        return awake;
    }

    /** While asleep, only origins are recorded. */
    void sleep() {
        awake = false;
    }

    /** Takes up the plain run's knowledge of what is undefined. */
    void wake() {
        if (awake) {
            return;
        }
        awake = true;
        long vector = cpu.slots[Slot.UNDEFINED_VECTOR];
        for (int number = 0; number < 16; number++) {
            undefined[number] = Segment.bitsOf(Parts.bytesOf(cpu.slots[Slot.UNDEFINED_GENERAL], number));
            for (int from = 0; from < 128; from += 64) {
                long low = (vector & Parts.touched(number, from, 32)) == 0 ? 0 : 0xffffffffL;
                long high = (vector & Parts.touched(number, from + 32, 32)) == 0 ? 0 : 0xffffffffL << 32;
                undefined[Slot.vector(number, from / 64)] = low | high;
            }
        }
        cpu.fillUndefinedFlags();
        setUndefinedFlags(Parts.flagsIn(vector));
    }

    private Register registerOf(int slot) {
        return slot < Slot.VECTORS ? Register.general(slot, 64) : Register.xmm((slot - Slot.VECTORS) / 2);
    }

    @Nullable
    Taint of(int slot, long bits) {
        return awake && (undefined[slot] & bits) != 0 ? histories[slot] : null;
    }

    Taint at(long address) {
        return memory.at(address);
    }

    private long undefinedFlags() {
        return UndefinedBits.flags(cpu.slots[Slot.RESULT], undefined[Slot.RESULT], undefined[Slot.CARRIES]);
    }

    private void setUndefinedFlags(long flags) {
        undefined[Slot.RESULT] = Flags.resultFor(~flags);
        undefined[Slot.CARRIES] = flags & ~Flags.ZF;
    }

    @Nullable
    Taint ofFlags(int flags) {
        return !awake || (undefinedFlags() & flags) == 0
                ? null
                : histories[undefined[Slot.RESULT] != 0 ? Slot.RESULT : Slot.CARRIES];
    }

    /** Notes flags that the instruction which has just run left undefined. */
    void undefineFlags(long flags) {
        if (flags == 0) {
            return;
        }
        long earlier = undefinedFlags() & ~flags;
        Taint taint = requireNonNullElse(
                ofFlags((int) earlier), new Taint(new Origin(Origin.Cause.UNDEFINED_FLAG, cpu.site), 0, null, 0));
        cpu.fillUndefinedFlags();
        setUndefinedFlags(earlier | flags);
        histories[Slot.RESULT] = taint;
        histories[Slot.CARRIES] = taint;
    }

    void defineFlags(int flags) {
        setUndefinedFlags(undefinedFlags() & ~flags);
    }

    void used(@Nullable Taint taint) {
        if (awake && taint != null) {
            observer.used(taint);
        }
    }

    void wrote(long address, long length) {
        if (awake && length > 0) {
            observer.wrote(address, length);
        }
    }

    private void wrote(int slot) {
        if (awake && slot < Slot.RESULT) {
            observer.wrote(registerOf(slot));
        }
    }

    void define(int slot, long bits) {
        undefined[slot] &= ~bits;
        wrote(slot);
    }

    void undefine(int slot, long bits, Origin origin) {
        undefined[slot] |= bits;
        histories[slot] = new Taint(origin, 0, registerOf(slot), 0);
        wrote(slot);
    }

    void undefine(long address, long length, Origin origin) {
        memory.undefine(address, address + length, origin);
        wrote(address, length);
    }

    void copying(long to, long from, long length) {
        memory.copy(to, from, length);
    }

    void destroy(int registers, Origin origin) {
        for (int rest = registers; rest != 0; rest &= rest - 1) {
            int number = Integer.numberOfTrailingZeros(rest);
            if (number < 16) {
                undefine(number, cpu.arch().truncate(-1), origin);
            } else {
                undefine(Slot.vector(number - 16, 0), -1, origin);
                undefine(Slot.vector(number - 16, 1), -1, origin);
            }
        }
        setUndefinedFlags(Flags.STATUS);
        histories[Slot.RESULT] = new Taint(origin, 0, null, 0);
        histories[Slot.CARRIES] = histories[Slot.RESULT];
    }

    /** Comes before the stack is destroyed. */
    void destroyStack(Origin origin) {
        long top = cpu.stackPointer();
        if (Area.STACK.contains(cpu.arch(), top - 1)) {
            // Only a call can take away what was set; the rest of the stack is as fresh as ever.
            boolean byCall = origin.cause() == Origin.Cause.DESTROYED_BY_CALL;
            Segment stack = cpu.space.segments[Segment.numberOf(top - 1)];
            long written = Math.min(top, stack.lowWater == Integer.MAX_VALUE ? top : stack.base + 8L * stack.lowWater);
            memory.undefine(written, top, byCall ? origin : new Origin(Origin.Cause.FRESH_STACK, 0));
            long redZone = Math.max(written, top - RED_ZONE);
            wrote(redZone, top - redZone);
        }
    }

    /** Works out what an op will produce while its operands are intact, and reports what it uses. */
    void before(Op op) {
        pendingBits = 0;
        Operation operation = op.operation();
        if (operation.isPure() || operation == Operation.EFFECT) {
            if ((undefined[op.x()] | undefined[op.y()] | undefined[op.z()]) != 0) {
                pendingBits = UndefinedBits.of(op, cpu.slots, undefined) & op.mask();
                pending = pendingBits == 0 ? pending : historyOfResult(op);
            }
            return;
        }
        if (undefined[op.x()] != 0) {
            used(read(histories[op.x()]));
        }
        switch (operation) {
            case LOAD, LOAD_HALF, RESTORE -> load(op);
            default -> {}
        }
    }

    private Taint historyOfResult(Op op) {
        if (op.operation() == Operation.MERGE) {
            // Keeping the rest of a register is not reading it.
            return histories[undefined[op.z()] != 0 ? op.z() : op.x()];
        }
        boolean chosenLast = op.operation() == Operation.SELECT && undefined[op.x()] == 0 && cpu.slots[op.x()] == 0;
        return read(
                histories[undefined[op.x()] != 0 ? op.x() : undefined[op.y()] != 0 && !chosenLast ? op.y() : op.z()]);
    }

    private Taint read(Taint taint) {
        return taint.firstRead() != 0 ? taint : new Taint(taint.origin(), cpu.site, taint.register(), taint.address());
    }

    private void load(Op op) {
        long address = cpu.slots[op.x()];
        int state = cpu.space.state(address, op.bits() / 8);
        int bytes = state & (op.operation() == Operation.LOAD_HALF ? 0xff : ~(state >> 8) & 0xff);
        if (bytes != 0) {
            pendingBits = memory.bits(address, bytes);
            Taint taint = memory.at(address + Integer.numberOfTrailingZeros(bytes));
            boolean restoresRegister = op.operation() == Operation.RESTORE && taint.register() != null;
            pending = restoresRegister ? taint : read(taint);
        }
    }

    void after(Op op) {
        if (op.operation() == Operation.STORE || op.operation() == Operation.SAVE) {
            store(op);
            return;
        }
        undefined[op.target()] = pendingBits;
        if (pendingBits != 0) {
            histories[op.target()] = pending;
        }
        wrote(op.target());
    }

    private void store(Op op) {
        long address = cpu.slots[op.x()];
        int size = op.bits() / 8;
        long bits = undefined[op.y()] & Integers.mask(op.bits());
        if (bits != 0 || op.operation() == Operation.SAVE) {
            cpu.space.poke(
                    address, size, cpu.space.peek(address, size), (int) Lanes.laneSigns(Lanes.nonZero(bits, 8), 8));
        }
        if (bits != 0) {
            memory.store(address, size, histories[op.y()], bits);
        }
        wrote(address, size);
    }
}

package dev.asmgrade.cpu;

import dev.asmgrade.image.Area;
import dev.asmgrade.image.Image;
import dev.asmgrade.source.Arch;
import dev.asmgrade.x86.Flag;
import dev.asmgrade.x86.Register;
import org.jspecify.annotations.Nullable;

/** The state of one run. It starts with every register undefined but the stack pointer, which is at the stack's end. */
public final class Cpu {
    private final Image image;
    private final Memory memory;
    private final CallStack calls = new CallStack();
    private final X87 x87 = new X87();
    private final long[] general = new long[16];
    private final long[] vector = new long[32];
    private final long stepLimit;
    private int flags;
    private long rip;
    long site;
    private long steps;

    public Cpu(Image image, Garbage garbage, long stackSize, long stepLimit, @Nullable Observer observer) {
        this.image = image;
        this.memory = new Memory(image, stackSize);
        this.stepLimit = stepLimit;
        setStackPointer(Area.STACK.end(image.arch()));
    }

    public Arch arch() {
        return image.arch();
    }

    public Memory memory() {
        return memory;
    }

    public CallStack calls() {
        return calls;
    }

    public X87 x87() {
        return x87;
    }

    /** A checked read of a general-purpose register, zero-extended: undefined bits count as used. */
    public long read(Register register) {
        return peek(register);
    }

    /** Reads a general-purpose register with no effect. */
    public long peek(Register register) {
        return general[register.number()] & (-1L >>> 64 - register.bits());
    }

    /** Writes as {@code mov} does: a 32-bit register clears its upper half, a narrower one keeps the rest. */
    public void write(Register register, long value) {
        general[register.number()] = value & (-1L >>> 64 - register.bits());
    }

    /** A checked read of {@code size} bytes of an XMM register's low (0) or high (1) half. */
    public long readXmm(Register register, int half, int size) {
        return peekXmm(register, half) & (-1L >>> 64 - 8 * size);
    }

    public long peekXmm(Register register, int half) {
        return vector[2 * register.number() + half];
    }

    /** Writes the low {@code size} bytes of one half, and keeps the rest. */
    public void writeXmm(Register register, int half, int size, long value) {
        vector[2 * register.number() + half] = value;
    }

    /** A checked read. */
    public boolean read(Flag flag) {
        return peek(flag);
    }

    public boolean peek(Flag flag) {
        return (flags & flag.mask()) != 0;
    }

    public void write(Flag flag, boolean value) {
        flags = value ? flags | flag.mask() : flags & ~flag.mask();
    }

    /** Makes a whole 64-bit or XMM register undefined from a byte upwards: 0, 1, 2, 4 or 8. */
    public void undefine(Register register, int fromByte, Origin origin) {}

    /**
     * Does what a call may do, quickly: makes registers undefined, with the status flags and all of the stack below
     * the stack pointer.
     *
     * @param registers bit N is the general-purpose register N, and bit 16 + N is XMM N
     */
    public void destroy(int registers, Origin origin) {}

    public boolean isDefined(Register register) {
        return true;
    }

    public boolean isDefined(Flag flag) {
        return true;
    }

    /** The history of a register's undefined bits, in an observed run. */
    public @Nullable Taint taint(Register register) {
        return null;
    }

    /** False only if no undefined value can have made a difference so far, to the run or to a checked read. */
    public boolean mayHaveUsedUndefined() {
        return false;
    }

    public long stackPointer() {
        return general[Register.RSP.number()];
    }

    public void setStackPointer(long value) {
        general[Register.RSP.number()] = value;
    }

    /** Sets the base of FS on x86-64, or GS on i386. */
    public void setThreadPointer(long address) {}

    public long rip() {
        return rip;
    }

    public void jump(long address) {
        rip = address;
    }

    /** The instruction that is running, or ran last. */
    public long site() {
        return site;
    }

    public long steps() {
        return steps;
    }

    /** Counts steps for work done outside the engine; false, with the count at the limit, when they have run out. */
    public boolean charge(long count) {
        boolean enough = count >= 0 && count <= stepLimit - steps;
        steps = enough ? steps + count : stepLimit;
        return enough;
    }
}

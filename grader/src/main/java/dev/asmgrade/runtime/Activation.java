package dev.asmgrade.runtime;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.abi.Convention;
import dev.asmgrade.cpu.Cpu;
import dev.asmgrade.image.Owner;
import dev.asmgrade.x86.Register;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A running call that crossed between owners or reached a watched function. Other calls are only on the CPU's stack. */
public final class Activation {
    private final Cpu cpu;
    private final long entry;
    private final Owner caller;
    private final Owner callee;
    private final long site;
    private final int depth;
    private final long stackPointer;
    private final long[] saved;
    final int floatingPointModes;
    final int x87Depth;
    private final Step.@Nullable Invoke invocation;
    /** The stack pointer of the library frame that made the invocation. */
    long invokerStackPointer;
    /** The words of the case's own frame, above the arguments, as they were at the entry. */
    long @Nullable [] callerFrame;

    /** Where the case wants a struct to be returned; 0 if it wants none. */
    long resultPointer;

    /** In a replay, the last write that took each callee-saved register from its value at the entry. */
    long @Nullable [] changedAt;

    Activation(Cpu cpu, Owner caller, Owner callee, Step.@Nullable Invoke invocation) {
        this.cpu = cpu;
        this.entry = cpu.rip();
        this.caller = caller;
        this.callee = callee;
        this.site = cpu.site();
        this.depth = cpu.calls().depth();
        this.stackPointer = cpu.stackPointer();
        this.invocation = invocation;
        this.floatingPointModes = cpu.floatingPointModes();
        this.x87Depth = cpu.x87().depth();
        List<Register> registers = Convention.calleeSaved(cpu.arch());
        this.saved = new long[registers.size()];
        for (int i = 0; i < saved.length; i++) {
            saved[i] = cpu.peek(registers.get(i));
        }
    }

    public long entry() {
        return entry;
    }

    /** Whether the harness made this call, to run a case. */
    public boolean isOutermost() {
        return invocation != null && depth == 1;
    }

    public Owner caller() {
        return caller;
    }

    public Owner callee() {
        return callee;
    }

    /** The listing's instruction that ran last before the entry. */
    public long site() {
        return site;
    }

    /** How many frames the CPU's call stack had at the entry. A tail call shares its caller's. */
    public int depth() {
        return depth;
    }

    /** The stack pointer at the entry, where the return address lies. */
    public long stackPointer() {
        return stackPointer;
    }

    /** A callee-saved register at the entry, by its index in {@link Convention#calleeSaved}. */
    public long saved(int index) {
        return saved[index];
    }

    /** What the library or the harness asked for, if it made this call. */
    public Step.@Nullable Invoke invocation() {
        return invocation;
    }

    /** A checked read of an invocation's scalar result, in its continuation. */
    public long result() {
        return requireNonNull(invocation).layout().readResult(cpu);
    }
}

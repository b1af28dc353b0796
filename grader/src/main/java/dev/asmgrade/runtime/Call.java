package dev.asmgrade.runtime;

import dev.asmgrade.abi.CallLayout;
import dev.asmgrade.cpu.Memory;

/** A model's view of one call to it. Read the arguments before invoking anything: a call destroys them. */
public final class Call {
    private final Machine machine;
    private final Activation activation;
    private final CallLayout layout;

    Call(Machine machine, Activation activation, CallLayout layout) {
        this.machine = machine;
        this.activation = activation;
        this.layout = layout;
    }

    public Machine machine() {
        return machine;
    }

    public Activation activation() {
        return activation;
    }

    public Memory memory() {
        return machine.cpu().memory();
    }

    public Heap heap() {
        return machine.heap();
    }

    /** An integer, extended by its declared type, or a pointer. */
    public long argument(int index) {
        return layout.arguments().get(index).read(machine.cpu(), activation.stackPointer());
    }

    public double doubleArgument(int index) {
        return Double.longBitsToDouble(argument(index));
    }
}

package dev.asmgrade.cpu;

import dev.asmgrade.cpu.fpu.Extended;

/** The x87 register stack. */
public final class X87 {
    private final Cpu cpu;

    X87(Cpu cpu) {
        this.cpu = cpu;
    }

    /** How many registers hold a value. */
    public int depth() {
        return cpu.hasFpu() ? cpu.fpu().depth() : 0;
    }

    /** As {@code fld}: a full stack gets the indefinite NaN. */
    public void push(Float80 value) {
        cpu.fpu().push(value.extended());
    }

    /** ST(0); the indefinite NaN when the stack is empty. */
    public Float80 top() {
        return get(0);
    }

    /** ST(index); the indefinite NaN when it is empty. */
    public Float80 get(int index) {
        return Float80.of(
                cpu.fpu().isEmpty(index) ? Extended.INDEFINITE : cpu.fpu().contents(index));
    }

    public Float80 pop() {
        Float80 top = top();
        cpu.fpu().pop(1);
        return top;
    }
}

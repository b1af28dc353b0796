package dev.asmgrade.runtime.libc;

import dev.asmgrade.abi.CallLayout;
import dev.asmgrade.abi.Convention;
import dev.asmgrade.cpu.Cpu;
import dev.asmgrade.cpu.Float80;
import dev.asmgrade.runtime.Call;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.x86.Register;

/** The arguments after a format: those of the running call, or those that a {@code va_list} leads to. */
public abstract class VarArgs {
    private static final int INTEGER_AREA = 48;
    private static final int SAVE_AREA = 176;

    final Call call;

    private VarArgs(Call call) {
        this.call = call;
    }

    /** What follows the declared arguments. */
    public static VarArgs of(Call call) {
        CallLayout layout = call.layout();
        long stack = call.activation().stackPointer() + call.word() + layout.stackBytes();
        return call.arch() == Arch.I386 ? new OnStack(call, stack) : new InRegisters(call, stack);
    }

    static VarArgs ofList(Call call, long list) {
        return call.arch() == Arch.I386 ? new OnStack(call, list) : new SaveArea(call, list);
    }

    /** The next integer of 4 or 8 bytes, or pointer, zero-extended. */
    abstract long integer(int size);

    abstract long doubleBits();

    /** The address of the next argument in memory, which is then passed over. */
    abstract long slot(int size, int alignment);

    final long pointer() {
        return integer(call.word());
    }

    final Float80 extended() {
        return call.readExtended(call.arch() == Arch.I386 ? slot(12, 4) : slot(16, 16));
    }

    private static class OnStack extends VarArgs {
        private long next;

        OnStack(Call call, long next) {
            super(call);
            this.next = next;
        }

        @Override
        long integer(int size) {
            return call.memory().read(slot(Math.max(size, call.word()), 1), size);
        }

        @Override
        long doubleBits() {
            return call.memory().read(slot(8, 1), 8);
        }

        @Override
        final long slot(int size, int alignment) {
            long address = (next + alignment - 1) & -alignment;
            next = address + size;
            return address;
        }
    }

    private static final class InRegisters extends OnStack {
        private int integers;
        private int vectors;

        InRegisters(Call call, long stack) {
            super(call, stack);
            integers = call.layout().integerRegisters();
        }

        @Override
        long integer(int size) {
            return integers == Convention.INTEGER_ARGUMENTS.size()
                    ? super.integer(size)
                    : call.machine()
                            .cpu()
                            .read(Convention.INTEGER_ARGUMENTS.get(integers++).resizedTo(8 * size));
        }

        @Override
        long doubleBits() {
            if (vectors == Convention.VECTOR_ARGUMENTS) {
                return super.doubleBits();
            }
            Cpu cpu = call.machine().cpu();
            long declared = cpu.read(Register.AL);
            if (vectors >= declared) {
                String message = "`" + call.name() + "` reads a floating-point argument from `xmm" + vectors
                        + "`, but `al` is " + declared;
                call.state()
                        .reportOnce(Finding.error(Kind.CONVENTION, message)
                                .note("a variadic function learns from `al` how many vector registers hold arguments")
                                .help("set `al` to the number of floating-point arguments just before the call"));
            }
            return cpu.readXmm(Register.xmm(vectors++), 0, 8);
        }
    }

    /** x86-64's {@code va_list}: two offsets into the saved registers, the stack's next argument, and those registers. */
    private static final class SaveArea extends VarArgs {
        private final long list;

        SaveArea(Call call, long list) {
            super(call);
            this.list = list;
        }

        @Override
        long integer(int size) {
            return call.memory().read(next(list, INTEGER_AREA, 8), size);
        }

        @Override
        long doubleBits() {
            return call.memory().read(next(list + 4, SAVE_AREA, 16), 8);
        }

        private long next(long offsetAt, int end, int stride) {
            long offset = call.memory().read(offsetAt, 4);
            if (offset >= end) {
                return slot(8, 1);
            }
            call.memory().write(offsetAt, 4, offset + stride);
            return call.readWord(list + 16) + offset;
        }

        @Override
        long slot(int size, int alignment) {
            long address = (call.readWord(list + 8) + alignment - 1) & -alignment;
            call.writeWord(list + 8, address + size);
            return address;
        }
    }
}

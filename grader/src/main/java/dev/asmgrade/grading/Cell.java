package dev.asmgrade.grading;

import dev.asmgrade.abi.CType;
import dev.asmgrade.abi.CallLayout;
import dev.asmgrade.abi.Struct;
import dev.asmgrade.cpu.Cpu;
import dev.asmgrade.cpu.Float80;
import dev.asmgrade.runtime.History;
import dev.asmgrade.x86.Register;
import java.util.List;

/** A place that a value can be read from, with checks: memory, a register, or a result. */
sealed interface Cell {
    long read(Cpu cpu, int offset, int size);

    /** The student's last write to the place, in a replay; 0 if there is none. */
    long writer(History history, int offset);

    record InMemory(long address) implements Cell {
        @Override
        public long read(Cpu cpu, int offset, int size) {
            return cpu.memory().read(address + offset, size);
        }

        @Override
        public long writer(History history, int offset) {
            return history.writerOf(address + offset);
        }
    }

    record InRegister(Register register) implements Cell {
        @Override
        public long read(Cpu cpu, int offset, int size) {
            int end = offset % 8 + size;
            int covering = Integer.highestOneBit(2 * end - 1);
            long bits = register.isXmm()
                    ? cpu.readXmm(register, offset / 8, covering)
                    : cpu.read(register.isHighByte() ? register : register.resizedTo(8 * covering));
            return bits >>> 8 * (offset % 8) & (-1L >>> 64 - 8 * size);
        }

        @Override
        public long writer(History history, int offset) {
            return history.writerOf(register);
        }
    }

    /** A result that is not in memory. */
    record Result(CallLayout layout) implements Cell {
        @Override
        public long read(Cpu cpu, int offset, int size) {
            if (layout.returnsOnX87() && layout.result().type().size() > 8) {
                return offset == 0
                        ? cpu.x87().top().significand()
                        : cpu.x87().top().signAndExponent();
            }
            boolean whole =
                    size == layout.result().type().size() && !(layout.result().type() instanceof Struct);
            return whole
                    ? layout.readResult(cpu) & (-1L >>> 64 - 8 * size)
                    : layout.result().readPart(cpu, 0, offset, size);
        }

        @Override
        public long writer(History history, int offset) {
            List<Register> registers = layout.result().registers();
            return registers.isEmpty()
                    ? 0
                    : history.writerOf(registers.get(Math.min(offset / 8, registers.size() - 1)));
        }
    }

    record Constant(long bits) implements Cell {
        @Override
        public long read(Cpu cpu, int offset, int size) {
            return bits >>> 8 * offset & (-1L >>> 64 - 8 * size);
        }

        @Override
        public long writer(History history, int offset) {
            return 0;
        }
    }

    default double readReal(Cpu cpu, int offset, CType type) {
        if (type.size() > 8) {
            return new Float80(read(cpu, offset, 8), (int) read(cpu, offset + 8, 2)).toDouble();
        }
        long bits = read(cpu, offset, type.size());
        return type.size() == 4 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }
}

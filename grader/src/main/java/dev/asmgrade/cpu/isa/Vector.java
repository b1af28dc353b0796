package dev.asmgrade.cpu.isa;

import dev.asmgrade.cpu.ir.Ir;
import dev.asmgrade.cpu.ir.Trap;
import dev.asmgrade.cpu.ir.Value;
import dev.asmgrade.x86.Register;
import dev.asmgrade.x86.decode.Operand;
import dev.asmgrade.x86.decode.Operand.Direct;
import java.util.List;

/** A 128-bit value as two halves. */
record Vector(Value low, Value high) {
    static final Vector ZERO = new Vector(Value.NONE, Value.NONE);

    static Register register(Operand operand) {
        return ((Direct) operand).register();
    }

    static boolean isXmm(Operand operand) {
        return operand instanceof Direct direct && direct.register().isXmm();
    }

    /** Reads a register, or memory that must be aligned. */
    static Vector read(Ir ir, Operand operand) {
        requireAligned(ir, operand);
        return readLeniently(ir, operand);
    }

    static void requireAligned(Ir ir, Operand operand) {
        if (!isXmm(operand)) {
            ir.trapIf(ir.and(ir.address(operand), 15), Trap.MISALIGNED, ir.address(operand), 16);
        }
    }

    /** Reads at any address. Only an aligned vector may overlap the end of a block. */
    static Vector readUnaligned(Ir ir, Operand operand) {
        return read(ir, operand, isXmm(operand) ? Value.NONE : ir.and(ir.address(operand), 15));
    }

    /** Reads at any address, even across the end of a block. */
    static Vector readLeniently(Ir ir, Operand operand) {
        return read(ir, operand, Value.NONE);
    }

    private static Vector read(Ir ir, Operand operand, Value strict) {
        if (isXmm(operand)) {
            return new Vector(ir.readLane(register(operand), 0, 64), ir.readLane(register(operand), 64, 64));
        }
        Value address = ir.address(operand);
        return new Vector(ir.loadHalf(address, 0, strict), ir.loadHalf(address, 1, strict));
    }

    /** One half of a 128-bit operand; a register's other half is not read. */
    static Value readHalf(Ir ir, Operand operand, int half) {
        return isXmm(operand)
                ? ir.readLane(register(operand), 64 * half, 64)
                : read(ir, operand).half(half);
    }

    /** The low bits of an XMM register, or all of a narrower operand. */
    static Value readScalar(Ir ir, Operand operand, int bits) {
        if (isXmm(operand)) {
            return ir.readLane(register(operand), 0, bits);
        }
        return operand instanceof Direct direct ? ir.read(direct.register().resizedTo(bits)) : ir.read(operand);
    }

    /** Puts lanes side by side, the first lowest, with zeros above the last. */
    static Vector of(Ir ir, List<Value> lanes) {
        Value[] halves = {Value.NONE, Value.NONE};
        int at = 0;
        for (Value lane : lanes) {
            Value placed = ir.shiftLeft(lane.widened(64), at % 64);
            halves[at / 64] = at % 64 == 0 ? placed : ir.or(halves[at / 64], placed);
            at += lane.bits();
        }
        return new Vector(halves[0], halves[1]);
    }

    /** The eight bytes from an offset into a row of words, with zeros beyond its end. */
    static Value window(Ir ir, List<Value> words, int offset) {
        int index = offset / 8;
        int shift = 8 * (offset % 8);
        Value low = index < words.size() ? ir.shiftRight(words.get(index), shift) : Value.NONE;
        return shift == 0 || index + 1 >= words.size()
                ? low
                : ir.or(low, ir.shiftLeft(words.get(index + 1), 64 - shift));
    }

    /** The width that b, w, d or q stands for in a mnemonic. */
    static int bitsOf(char letter) {
        return 8 << Math.max(0, "bwdq".indexOf(letter));
    }

    Value half(int half) {
        return half == 0 ? low : high;
    }

    Value lane(Ir ir, int index, int bits) {
        return bits == 64 ? half(index) : ir.field(half(index * bits / 64), index * bits % 64, bits);
    }

    void write(Ir ir, Operand operand) {
        if (isXmm(operand)) {
            ir.writeLane(register(operand), 0, low.widened(64));
            ir.writeLane(register(operand), 64, high.widened(64));
        } else {
            ir.store(ir.address(operand), low);
            ir.store(ir.add(ir.address(operand), 8), high);
        }
    }
}

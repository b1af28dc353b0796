package dev.asmgrade.cpu.isa;

import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.ir.Ir;
import dev.asmgrade.cpu.ir.Operation;
import dev.asmgrade.cpu.ir.Value;
import dev.asmgrade.x86.Register;
import dev.asmgrade.x86.decode.Decoded;
import dev.asmgrade.x86.decode.Operand;

/** Bit tests, scans and counts, with BMI1 and BMI2. */
final class BitInstructions {
    private BitInstructions() {}

    static boolean translate(Ir ir, Decoded in) {
        switch (in.mnemonic()) {
            case "bt", "bts", "btr", "btc" -> test(ir, in);
            case "bsf" -> scan(ir, in, true);
            case "bsr" -> scan(ir, in, false);
            case "tzcnt" -> countZeros(ir, in, Operation.TRAILING_ZEROS);
            case "lzcnt" -> countZeros(ir, in, Operation.LEADING_ZEROS);
            case "popcnt" -> countOnes(ir, in);
            case "bswap" -> ir.write(in.first(), ir.apply(Operation.REVERSE_BYTES, ir.read(in.first())));
            case "andn" -> finish(ir, in, ir.and(ir.not(ir.read(in.second())), ir.read(in.last())), Value.NONE);
            case "blsi", "blsr", "blsmsk" -> lowestSetBit(ir, in);
            case "bextr" -> extractField(ir, in);
            case "bzhi" -> zeroHighBits(ir, in);
            case "pdep" ->
                ir.write(in.first(), ir.apply(Operation.DEPOSIT_BITS, ir.read(in.second()), ir.read(in.last())));
            case "pext" ->
                ir.write(in.first(), ir.apply(Operation.EXTRACT_BITS, ir.read(in.second()), ir.read(in.last())));
            case "mulx" -> multiply(ir, in);
            case "crc32" -> crc(ir, in);
            default -> {
                return false;
            }
        }
        return true;
    }

    private static void finish(Ir ir, Decoded in, Value result, Value carry) {
        ir.write(in.first(), result);
        ir.setFlags(result, carry);
        ir.undefineFlags(Flags.AF
                | Flags.PF
                | switch (in.mnemonic()) {
                    case "tzcnt", "lzcnt" -> Flags.OF | Flags.SF;
                    case "bextr" -> Flags.SF;
                    default -> 0;
                });
    }

    private static void test(Ir ir, Decoded in) {
        int bits = in.first().bits();
        Value index = ir.read(in.second());
        Value address = null;
        if (in.first() instanceof Operand.Indirect && !index.isConstant()) {
            // A register's index is signed, and reaches beyond the operand.
            Value bytes = ir.shiftRightSigned(ir.signExtend(index, 64), Value.of(3, 8));
            address = ir.add(ir.address(in.first()), ir.and(bytes, -bits / 8));
        }
        Value value = address == null ? ir.read(in.first()) : ir.load(address, bits);
        Value place = ir.and(index, bits - 1);
        if (!in.mnemonic().equals("bt")) {
            Value bit = ir.shiftLeft(Value.of(1, bits), place);
            Value changed = switch (in.mnemonic()) {
                case "bts" -> ir.or(value, bit);
                case "btr" -> ir.and(value, ir.not(bit));
                default -> ir.xor(value, bit);
            };
            if (address == null) {
                ir.write(in.first(), changed);
            } else {
                ir.store(address, changed);
            }
        }
        ir.setCarries(Flags.CF, ir.resize(ir.shiftRight(value, place), 1));
        ir.undefineFlags(Flags.STATUS & ~(Flags.CF | Flags.ZF));
    }

    /** With no bit set, the destination keeps its value, as on every real CPU. */
    private static void scan(Ir ir, Decoded in, boolean forward) {
        Value value = ir.read(in.second());
        Value index = forward
                ? ir.apply(Operation.TRAILING_ZEROS, value)
                : ir.xor(ir.apply(Operation.LEADING_ZEROS, value), Value.of(value.bits() - 1, 8));
        ir.writeIf(ir.not(ir.isZero(value)), ((Operand.Direct) in.first()).register(), index);
        ir.setFlags(value, Value.NONE);
        ir.undefineFlags(Flags.STATUS & ~Flags.ZF);
    }

    private static void countZeros(Ir ir, Decoded in, Operation operation) {
        Value value = ir.read(in.second());
        finish(ir, in, ir.apply(operation, value), ir.isZero(value));
    }

    private static void countOnes(Ir ir, Decoded in) {
        Value count = ir.apply(Operation.COUNT_ONES, ir.read(in.second()));
        ir.write(in.first(), count);
        ir.writeFlags(ir.shiftLeft(ir.isZero(count).widened(64), 6));
    }

    private static void lowestSetBit(Ir ir, Decoded in) {
        Value value = ir.read(in.second());
        Value none = ir.isZero(value);
        switch (in.mnemonic()) {
            case "blsi" -> finish(ir, in, ir.and(value, ir.negate(value)), ir.not(none));
            case "blsr" -> finish(ir, in, ir.and(value, ir.add(value, -1)), none);
            default -> finish(ir, in, ir.xor(value, ir.add(value, -1)), none);
        }
    }

    private static Value control(Ir ir, Decoded in, int bits) {
        return ir.read(((Operand.Direct) in.last()).register().resizedTo(bits));
    }

    private static void extractField(Ir ir, Decoded in) {
        Value value = ir.read(in.second());
        Value control = control(ir, in, 16);
        Value start = ir.field(control, 0, 8);
        Value shifted = ir.shiftRight(ir.and(value, ir.not(ir.lowBits(start, value.bits()))), start);
        finish(ir, in, ir.and(shifted, ir.lowBits(ir.field(control, 8, 8), value.bits())), Value.NONE);
    }

    private static void zeroHighBits(Ir ir, Decoded in) {
        Value value = ir.read(in.second());
        Value kept = ir.lowBits(control(ir, in, 8), value.bits());
        finish(ir, in, ir.and(value, kept), ir.sign(kept));
    }

    private static void multiply(Ir ir, Decoded in) {
        Value right = ir.read(in.last());
        Value left = ir.read(Register.RDX.resizedTo(right.bits()));
        ir.write(in.second(), ir.multiply(left, right));
        ir.write(in.first(), ir.apply(Operation.MULTIPLY_HIGH, left, right));
    }

    private static void crc(Ir ir, Decoded in) {
        Register destination = ((Operand.Direct) in.first()).register().resizedTo(32);
        Value data = ir.read(in.second());
        ir.write(destination, ir.apply(Operation.CRC32, ir.read(destination), data, Value.NONE, data.bits(), 32));
    }
}

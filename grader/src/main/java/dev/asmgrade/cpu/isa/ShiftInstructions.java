package dev.asmgrade.cpu.isa;

import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.ir.Ir;
import dev.asmgrade.cpu.ir.Operation;
import dev.asmgrade.cpu.ir.Value;
import dev.asmgrade.x86.decode.Decoded;
import dev.asmgrade.x86.decode.Operand;

/** Shifts and rotates. A count of zero changes no flag, and only a count of one defines OF. */
final class ShiftInstructions {
    private ShiftInstructions() {}

    static boolean translate(Ir ir, Decoded in) {
        switch (in.mnemonic()) {
            case "shl", "sal" -> shiftLeft(ir, in);
            case "shr" -> shiftRight(ir, in, false);
            case "sar" -> shiftRight(ir, in, true);
            case "rol" -> rotate(ir, in, true);
            case "ror" -> rotate(ir, in, false);
            case "rcl" -> rotateThroughCarry(ir, in, true);
            case "rcr" -> rotateThroughCarry(ir, in, false);
            case "shld" -> shiftDouble(ir, in, true);
            case "shrd" -> shiftDouble(ir, in, false);
            case "shlx" -> ir.write(in.first(), ir.shiftLeft(ir.read(in.second()), count(ir, in)));
            case "shrx" -> ir.write(in.first(), ir.shiftRight(ir.read(in.second()), count(ir, in)));
            case "sarx" -> ir.write(in.first(), ir.shiftRightSigned(ir.read(in.second()), count(ir, in)));
            case "rorx" ->
                ir.write(
                        in.first(),
                        ir.apply(Operation.ROTATE_LEFT, ir.read(in.second()), Value.of(-in.immediate(), 8)));
            default -> {
                return false;
            }
        }
        return true;
    }

    private static Value count(Ir ir, Decoded in) {
        Value count = in.last() instanceof Operand.Direct direct
                ? ir.read(direct.register().resizedTo(8))
                : ir.read(in.last());
        count = ir.and(count, in.first().bits() == 64 ? 63 : 31);
        if (count.constant() == 0) {
            ir.keepFlagsIf(ir.isZero(count));
        }
        return count;
    }

    private static void shiftLeft(Ir ir, Decoded in) {
        Value value = ir.read(in.first());
        Value count = count(ir, in);
        Value result = ir.shiftLeft(value, count);
        ir.write(in.first(), result);
        Value carry = lastOut(ir, value, count, true);
        ir.setFlags(result, ir.carries(carry, ir.xor(carry, ir.sign(result))));
        undefineFlags(ir, count, Flags.AF);
    }

    private static void undefineFlags(Ir ir, Value count, int always) {
        if (count.isConstant() && count.constant() != 0) {
            ir.undefineFlags(count.constant() == 1 ? always : always | Flags.OF);
        } else {
            Value byOne = ir.equal(count, Value.of(1, 8));
            ir.undefineFlags(
                    always | Flags.OF, ir.select(byOne, Value.of(always, 64), Value.of(always | Flags.OF, 64)));
        }
    }

    private static Value lastOut(Ir ir, Value value, Value count, boolean left) {
        Value allButOne = ir.add(count, -1);
        return left ? ir.sign(ir.shiftLeft(value, allButOne)) : ir.resize(ir.shiftRight(value, allButOne), 1);
    }

    private static void shiftRight(Ir ir, Decoded in, boolean signed) {
        Value value = ir.read(in.first());
        Value count = count(ir, in);
        Value result = signed ? ir.shiftRightSigned(value, count) : ir.shiftRight(value, count);
        ir.write(in.first(), result);
        Value carry = lastOut(ir, signed ? ir.signExtend(value, 64) : value, count, false);
        ir.setFlags(result, signed ? carry : ir.carries(carry, ir.sign(value)));
        undefineFlags(ir, count, Flags.AF);
    }

    private static void rotate(Ir ir, Decoded in, boolean left) {
        Value value = ir.read(in.first());
        Value count = count(ir, in);
        Value result = ir.apply(Operation.ROTATE_LEFT, value, left ? count : ir.negate(count));
        ir.write(in.first(), result);
        setRotateFlags(ir, result, left ? ir.resize(result, 1) : ir.sign(result), left);
        undefineFlags(ir, count, 0);
    }

    private static void setRotateFlags(Ir ir, Value result, Value carry, boolean left) {
        Value overflow = ir.xor(ir.sign(result), left ? carry : ir.field(result, result.bits() - 2, 1));
        ir.setCarries(Flags.CF | Flags.OF, ir.carries(carry, overflow));
    }

    private static void rotateThroughCarry(Ir ir, Decoded in, boolean left) {
        int bits = in.first().bits();
        Value value = ir.read(in.first());
        Value wholeCount = count(ir, in);
        Value count = wholeCount;
        if (bits < 32) {
            Value period = Value.of(bits + 1, 8);
            count = ir.subtract(
                    count, ir.multiply(ir.apply(Operation.DIVIDE, Value.NONE, count, period, 8, 8), period));
        }
        Value carry = ir.carry();
        Value back = ir.subtract(Value.of(bits, 8), count);
        Value turned = left
                ? ir.or(
                        ir.shiftLeft(value, count),
                        ir.shiftRight(
                                ir.or(ir.shiftRight(value, 1), ir.shiftLeft(carry.widened(bits), bits - 1)), back))
                : ir.or(ir.shiftRight(value, count), ir.shiftLeft(ir.or(ir.shiftLeft(value, 1), carry), back));
        Value none = ir.isZero(count);
        Value result = ir.select(none, value, turned);
        ir.write(in.first(), result);
        setRotateFlags(ir, result, ir.select(none, carry, lastOut(ir, value, count, left)), left);
        undefineFlags(ir, wholeCount, 0);
    }

    private static void shiftDouble(Ir ir, Decoded in, boolean left) {
        Value value = ir.read(in.first());
        Value incoming = ir.read(in.second());
        Value count = count(ir, in);
        // Two steps, since one by the whole width would count as none.
        Value back = ir.subtract(Value.of(value.bits() - 1, 8), count);
        Value result = left
                ? ir.or(ir.shiftLeft(value, count), ir.shiftRight(ir.shiftRight(incoming, 1), back))
                : ir.or(ir.shiftRight(value, count), ir.shiftLeft(ir.shiftLeft(incoming, 1), back));
        if (value.bits() == 16) {
            Value joined = left
                    ? ir.shiftRight(ir.shiftLeft(ir.join(incoming, value), count), 16)
                    : ir.shiftRight(ir.join(value, incoming), count);
            result = ir.resize(joined, 16);
        }
        ir.write(in.first(), result);
        ir.setFlags(result, ir.carries(lastOut(ir, value, count, left), ir.xor(ir.sign(value), ir.sign(result))));
        undefineFlags(ir, count, Flags.AF);
    }
}

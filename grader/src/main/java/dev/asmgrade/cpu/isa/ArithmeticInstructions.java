package dev.asmgrade.cpu.isa;

import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.alu.Integers;
import dev.asmgrade.cpu.ir.Ir;
import dev.asmgrade.cpu.ir.Operation;
import dev.asmgrade.cpu.ir.Trap;
import dev.asmgrade.cpu.ir.Value;
import dev.asmgrade.x86.Register;
import dev.asmgrade.x86.decode.Decoded;
import dev.asmgrade.x86.decode.Operand;
import dev.asmgrade.x86.decode.Operand.Direct;
import dev.asmgrade.x86.decode.Operand.Immediate;

/** Binary arithmetic and logic. The destination is written before the flags, since only that can fault. */
final class ArithmeticInstructions {
    private ArithmeticInstructions() {}

    static boolean translate(Ir ir, Decoded in) {
        switch (in.mnemonic()) {
            case "add" -> add(ir, in, false);
            case "adc" -> add(ir, in, true);
            case "sub" -> subtract(ir, in, true);
            case "cmp" -> subtract(ir, in, false);
            case "sbb" -> subtractWithBorrow(ir, in);
            case "inc" -> count(ir, in.first(), Operation.ADD, Operation.ADD_CARRIES);
            case "dec" -> count(ir, in.first(), Operation.SUBTRACT, Operation.SUBTRACT_CARRIES);
            case "neg" -> negate(ir, in.first());
            case "not" -> ir.write(in.first(), ir.not(ir.read(in.first())));
            case "and" -> logic(ir, in, Operation.AND);
            case "or" -> logic(ir, in, Operation.OR);
            case "xor" -> logic(ir, in, Operation.XOR);
            case "test" -> ir.setFlags(ir.and(ir.read(in.first()), ir.read(in.second())), Value.NONE);
            case "mul" -> multiplyWide(ir, in.first(), false);
            case "imul" -> multiplySigned(ir, in);
            case "div" -> divide(ir, in.first(), false);
            case "idiv" -> divide(ir, in.first(), true);
            case "xadd" -> exchangeAndAdd(ir, in);
            case "cmpxchg" -> compareAndExchange(ir, in);
            case "cmpxchg8b", "cmpxchg16b" -> compareAndExchangePair(ir, in.first());
            default -> {
                return false;
            }
        }
        return true;
    }

    private static void add(Ir ir, Decoded in, boolean withCarry) {
        Value left = ir.read(in.first());
        Value right = ir.read(in.second());
        Value sum = withCarry ? ir.add(ir.add(left, right), ir.carry()) : ir.add(left, right);
        ir.write(in.first(), sum);
        ir.setFlags(sum, carries(ir, Operation.ADD_CARRIES, left, right, sum));
    }

    private static Value carries(Ir ir, Operation rule, Value left, Value right, Value result) {
        return ir.apply(rule, left, right, result, left.bits(), 64);
    }

    /** An operand of an instruction whose outcome is the same for any two equal operands. */
    private static Value cancelling(Ir ir, Decoded in, Operand operand) {
        return in.repeatsRegister() ? Value.of(0, operand.bits()) : ir.read(operand);
    }

    private static void subtract(Ir ir, Decoded in, boolean keep) {
        Value left = cancelling(ir, in, in.first());
        Value right = cancelling(ir, in, in.second());
        Value difference = ir.subtract(left, right);
        if (keep) {
            ir.write(in.first(), difference);
        }
        ir.setComparison(left, right, difference);
    }

    private static void subtractWithBorrow(Ir ir, Decoded in) {
        Value left = cancelling(ir, in, in.first());
        Value right = cancelling(ir, in, in.second());
        Value difference = ir.subtract(ir.subtract(left, right), ir.carry());
        ir.write(in.first(), difference);
        ir.setFlags(difference, carries(ir, Operation.SUBTRACT_CARRIES, left, right, difference));
    }

    private static void count(Ir ir, Operand operand, Operation operation, Operation rule) {
        Value before = ir.read(operand);
        Value one = Value.of(1, operand.bits());
        Value after = ir.apply(operation, before, one);
        ir.write(operand, after);
        ir.setFlagsExceptCarry(after, carries(ir, rule, before, one, after));
    }

    private static void negate(Ir ir, Operand operand) {
        Value value = ir.read(operand);
        Value negated = ir.negate(value);
        ir.write(operand, negated);
        ir.setComparison(Value.of(0, operand.bits()), value, negated);
    }

    private static void logic(Ir ir, Decoded in, Operation operation) {
        int bits = in.first().bits();
        Value result;
        if (operation == Operation.XOR) {
            result = ir.xor(cancelling(ir, in, in.first()), cancelling(ir, in, in.second()));
        } else if (in.second() instanceof Immediate constant
                && constant.value() == (operation == Operation.OR ? Integers.mask(bits) : 0)) {
            // Compilers write `or $-1` and `and $0` as short moves, over whatever was there.
            result = Value.of(constant.value(), bits);
        } else {
            result = ir.apply(operation, ir.read(in.first()), ir.read(in.second()));
        }
        ir.write(in.first(), result);
        // The manual leaves AF undefined, but every real CPU clears it.
        ir.setFlags(result, Value.NONE);
    }

    private static Register upperHalf(int bits) {
        return bits == 8 ? Register.AH : Register.RDX.resizedTo(bits);
    }

    private static void multiplyWide(Ir ir, Operand source, boolean signed) {
        Register accumulator = Register.RAX.resizedTo(source.bits());
        Value right = ir.read(source);
        Value left = ir.read(accumulator);
        Value low = ir.multiply(left, right);
        Value high = ir.apply(signed ? Operation.MULTIPLY_HIGH_SIGNED : Operation.MULTIPLY_HIGH, left, right);
        ir.write(accumulator, low);
        ir.write(upperHalf(source.bits()), high);
        setProductFlags(ir, low, high, signed);
    }

    private static void multiplySigned(Ir ir, Decoded in) {
        int operands = in.operands().size();
        if (operands == 1) {
            multiplyWide(ir, in.first(), true);
            return;
        }
        Value left = ir.read(in.operands().get(operands - 2));
        Value right = ir.read(in.last());
        Value low = ir.multiply(left, right);
        ir.write(in.first(), low);
        setProductFlags(ir, low, ir.apply(Operation.MULTIPLY_HIGH_SIGNED, left, right), true);
    }

    private static void setProductFlags(Ir ir, Value low, Value high, boolean signed) {
        Value fits = ir.equal(high, signed ? ir.shiftRightSigned(low, Value.of(63, 8)) : Value.NONE);
        ir.setFlags(low, ir.select(fits, Value.NONE, Value.of(Flags.CF | Flags.OF, 64)));
        ir.undefineFlags(Flags.STATUS & ~(Flags.CF | Flags.OF));
    }

    private static void divide(Ir ir, Operand source, boolean signed) {
        int bits = source.bits();
        Register accumulator = Register.RAX.resizedTo(bits);
        Value divisor = ir.read(source);
        Value high = ir.read(upperHalf(bits));
        Value low = ir.read(accumulator);
        ir.trapIf(ir.isZero(divisor), Trap.DIVIDE_BY_ZERO, Value.NONE, bits / 8);
        Value overflows = signed
                ? ir.apply(Operation.QUOTIENT_OVERFLOWS_SIGNED, high, low, divisor, bits, 1)
                : ir.apply(Operation.QUOTIENT_OVERFLOWS, high, divisor);
        ir.trapIf(overflows, Trap.QUOTIENT_TOO_LARGE, Value.NONE, bits / 8);
        Value quotient = ir.apply(signed ? Operation.DIVIDE_SIGNED : Operation.DIVIDE, high, low, divisor, bits, bits);
        ir.write(accumulator, quotient);
        ir.write(upperHalf(bits), ir.subtract(low, ir.multiply(quotient, divisor)));
        ir.undefineFlags(Flags.STATUS);
    }

    private static void exchangeAndAdd(Ir ir, Decoded in) {
        Value left = ir.read(in.first());
        Value right = ir.read(in.second());
        Value sum = ir.add(left, right);
        ir.write(in.first(), sum);
        if (!in.repeatsRegister()) {
            ir.write(in.second(), left);
        }
        ir.setFlags(sum, carries(ir, Operation.ADD_CARRIES, left, right, sum));
    }

    private static void compareAndExchange(Ir ir, Decoded in) {
        Register accumulator = Register.RAX.resizedTo(in.first().bits());
        Value expected = ir.read(accumulator);
        Value found = ir.read(in.first());
        Value replacement = ir.read(in.second());
        Value same = ir.equal(expected, found);
        if (in.first() instanceof Direct direct) {
            ir.writeIf(same, direct.register(), replacement);
        } else {
            ir.write(in.first(), ir.select(same, replacement, found));
        }
        ir.writeIf(ir.not(same), accumulator, found);
        ir.setComparison(expected, found, ir.subtract(expected, found));
    }

    private static void compareAndExchangePair(Ir ir, Operand memory) {
        int bits = memory.bits() / 2;
        Value first = ir.address(memory);
        Value second = ir.add(first, bits / 8);
        if (bits == 64) {
            ir.trapIf(ir.and(first, 15), Trap.MISALIGNED, first, 16);
        }
        Value low = ir.load(first, bits);
        Value high = ir.load(second, bits);
        Value same = ir.and(
                ir.equal(low, ir.read(Register.RAX.resizedTo(bits))),
                ir.equal(high, ir.read(Register.RDX.resizedTo(bits))));
        // Rewriting the second half first makes sure that the exchange is not left half done.
        ir.store(second, high);
        ir.store(first, ir.select(same, ir.read(Register.RBX.resizedTo(bits)), low));
        ir.store(second, ir.select(same, ir.read(Register.RCX.resizedTo(bits)), high));
        ir.writeIf(ir.not(same), Register.RAX.resizedTo(bits), low);
        ir.writeIf(ir.not(same), Register.RDX.resizedTo(bits), high);
        ir.writeFlags(Flags.ZF, ir.shiftLeft(same.widened(64), 6));
    }
}

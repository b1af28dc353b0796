package dev.asmgrade.cpu.ir;

import dev.asmgrade.cpu.alu.Integers;
import java.util.ArrayList;
import java.util.List;

/** Builds the ops that compute values. A result has the width of the first operand, unless a method says otherwise. */
public class Expressions {
    private final List<Op> ops = new ArrayList<>();
    private int temporaries = Slot.FIRST_TEMPORARY;

    Expressions() {}

    /** Hands over the ops built so far, and starts afresh. */
    final Op[] takeOps() {
        Op[] taken = new Op[ops.size()];
        for (int i = 0; i < taken.length; i++) {
            taken[i] = ops.get(i);
        }
        ops.clear();
        temporaries = Slot.FIRST_TEMPORARY;
        return taken;
    }

    final void emit(Operation operation, int target, Value x, Value y, Value z, int bits, int resultBits) {
        ops.add(new Op(
                operation,
                target,
                slotOf(x),
                y.slot(),
                slotOf(z),
                y.constant(),
                bits,
                Integers.mask(resultBits),
                null));
    }

    /** Emits an op for its effect alone. */
    final void perform(Operation operation, Value x, Value y, Value z, int bits) {
        emit(operation, temporaries, x, y, z, bits, 64);
        temporaries++;
    }

    private int slotOf(Value value) {
        return value.constant() == 0
                ? value.slot()
                : apply(Operation.CONSTANT, Value.NONE, value).slot();
    }

    final void assign(int slot, Value value) {
        if (value.isConstant()) {
            emit(Operation.CONSTANT, slot, Value.NONE, value, Value.NONE, 64, 64);
        } else {
            emit(Operation.COPY, slot, value, Value.NONE, Value.NONE, value.bits(), 64);
        }
    }

    public final Value apply(Operation operation, Value x, Value y, Value z, int bits, int resultBits) {
        int target = temporaries++;
        emit(operation, target, x, y, z, bits, resultBits);
        return new Value(target, 0, resultBits);
    }

    public final Value apply(Operation operation, Value x, Value y) {
        return apply(operation, x, y, Value.NONE, x.bits(), x.bits());
    }

    public final Value apply(Operation operation, Value x) {
        return apply(operation, x, Value.NONE);
    }

    /** A packed operation on a 64-bit half. */
    public final Value lanes(Operation operation, Value x, Value y, int laneBits) {
        return apply(operation, x, y, Value.NONE, laneBits, 64);
    }

    public final Value effect(Effect effect, Value x, Value y, Value z, int resultBits) {
        int target = temporaries++;
        ops.add(new Op(
                Operation.EFFECT,
                target,
                slotOf(x),
                y.slot(),
                slotOf(z),
                y.constant(),
                64,
                Integers.mask(resultBits),
                effect));
        return new Value(target, 0, resultBits);
    }

    public final Value add(Value x, Value y) {
        return apply(Operation.ADD, x, y);
    }

    public final Value add(Value x, long y) {
        return add(x, Value.of(y, 64));
    }

    public final Value subtract(Value x, Value y) {
        return apply(Operation.SUBTRACT, x, y);
    }

    public final Value negate(Value x) {
        return subtract(Value.of(0, x.bits()), x);
    }

    public final Value multiply(Value x, Value y) {
        return apply(Operation.MULTIPLY, x, y);
    }

    public final Value and(Value x, Value y) {
        return apply(Operation.AND, x, y);
    }

    public final Value and(Value x, long y) {
        return x.isConstant() ? Value.of(x.constant() & y, x.bits()) : and(x, Value.of(y, 64));
    }

    public final Value or(Value x, Value y) {
        return apply(Operation.OR, x, y);
    }

    public final Value xor(Value x, Value y) {
        return apply(Operation.XOR, x, y);
    }

    public final Value not(Value x) {
        return xor(x, Value.of(-1, x.bits()));
    }

    /** Shifts count modulo 64. */
    public final Value shiftLeft(Value x, Value count) {
        return apply(Operation.SHIFT_LEFT, x, count);
    }

    public final Value shiftLeft(Value x, int count) {
        return count == 0 ? x : shiftLeft(x, Value.of(count, 8));
    }

    public final Value shiftRight(Value x, Value count) {
        return apply(Operation.SHIFT_RIGHT, x, count);
    }

    public final Value shiftRight(Value x, int count) {
        return count == 0 ? x : shiftRight(x, Value.of(count, 8));
    }

    public final Value shiftRightSigned(Value x, Value count) {
        return apply(Operation.SHIFT_RIGHT_SIGNED, signExtend(x, 64), count, Value.NONE, 64, x.bits());
    }

    /** Some bits of a value, as a value of their own. */
    public final Value field(Value x, int from, int bits) {
        return apply(from == 0 ? Operation.COPY : Operation.SHIFT_RIGHT, x, Value.of(from, 8), Value.NONE, bits, bits);
    }

    /** Cuts or zero-extends. */
    public final Value resize(Value x, int bits) {
        return bits >= x.bits() ? x.widened(bits) : x.isConstant() ? Value.of(x.constant(), bits) : field(x, 0, bits);
    }

    public final Value signExtend(Value x, int bits) {
        return bits <= x.bits()
                ? resize(x, bits)
                : apply(Operation.SIGN_EXTEND, x, Value.NONE, Value.NONE, x.bits(), bits);
    }

    /** Two values side by side. */
    public final Value join(Value low, Value high) {
        return or(shiftLeft(high.widened(low.bits() + high.bits()), low.bits()), low);
    }

    public final Value sign(Value x) {
        return field(x, x.bits() - 1, 1);
    }

    public final Value equal(Value x, Value y) {
        return apply(Operation.EQUAL, x, y, Value.NONE, x.bits(), 1);
    }

    public final Value isZero(Value x) {
        return equal(x, Value.NONE);
    }

    /** Chooses by a one-bit condition. */
    public final Value select(Value condition, Value ifSet, Value ifClear) {
        return apply(Operation.SELECT, condition, ifSet, ifClear, ifSet.bits(), ifSet.bits());
    }

    /** Takes each bit from one value where the mask is set, and from the other where it is clear. */
    public final Value blend(Value mask, Value ifSet, Value ifClear) {
        return or(and(ifSet, mask), and(ifClear, not(mask)));
    }

    /** A mask of the low {@code count} bits. */
    public final Value lowBits(Value count, int bits) {
        return apply(Operation.LOW_BITS, count, Value.NONE, Value.NONE, bits, bits);
    }
}

package dev.asmgrade.cpu.jit;

import dev.asmgrade.cpu.ir.Flow;
import dev.asmgrade.cpu.ir.Instruction;
import dev.asmgrade.cpu.ir.Op;
import dev.asmgrade.cpu.ir.Operation;
import dev.asmgrade.cpu.ir.Slot;
import org.jspecify.annotations.Nullable;

/**
 * What the status flags stand for, when a condition can be tested on the operands instead.
 *
 * @param op the op whose x and y are compared; for {@link Kind#RESULT}, the one that clears the carries
 */
record Comparison(Comparison.Kind kind, Op op) {
    /** Codes of conditions; the next code is the opposite of each. */
    static final int BELOW = 2;

    static final int EQUAL = 4;
    static final int BELOW_OR_EQUAL = 6;
    static final int SIGN = 8;
    static final int LESS = 12;
    static final int LESS_OR_EQUAL = 14;

    enum Kind {
        INTEGERS,
        FLOATS,
        /** A result with no carries, as if it were compared with zero. */
        RESULT
    }

    /** What holds after an instruction, given what held before. */
    static @Nullable Comparison after(Instruction instruction, @Nullable Comparison before) {
        if (!writesFlags(instruction)) {
            return before;
        }
        Comparison made = null;
        for (Op op : instruction.ops) {
            if (op.operation() == Operation.COMPARE) {
                made = new Comparison(Kind.INTEGERS, op);
            } else if (op.operation() == Operation.FLOAT_ORDER) {
                made = new Comparison(Kind.FLOATS, op);
            } else if (op.operation() == Operation.CONSTANT && op.target() == Slot.CARRIES && op.constant() == 0) {
                made = new Comparison(Kind.RESULT, op);
            }
        }
        return made;
    }

    private static boolean writesFlags(Instruction instruction) {
        for (Op op : instruction.ops) {
            if (op.target() == Slot.RESULT || op.target() == Slot.CARRIES) {
                return true;
            }
        }
        return false;
    }

    /** Whether an instruction reads the flags only by a condition that the operands can answer. */
    boolean answers(Instruction reader) {
        int relation = -1;
        for (Op op : reader.ops) {
            relation = op.operation() == Operation.CONDITION ? op.bits() & ~1 : relation;
        }
        if (writesFlags(reader)) {
            return false;
        }
        boolean unsigned = relation == BELOW || relation == BELOW_OR_EQUAL;
        return switch (kind) {
            case INTEGERS -> unsigned || relation == EQUAL || relation >= LESS;
            case FLOATS -> unsigned && reader.flow == Flow.BRANCH;
            case RESULT -> unsigned || relation == EQUAL || relation >= LESS || relation == SIGN;
        };
    }
}

package dev.asmgrade.cpu.isa;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.cpu.ir.Instruction;
import dev.asmgrade.cpu.ir.Ir;
import dev.asmgrade.cpu.ir.Value;
import dev.asmgrade.x86.Register;
import dev.asmgrade.x86.decode.Decoded;
import dev.asmgrade.x86.decode.Operand;
import dev.asmgrade.x86.decode.Operand.Indirect;

/** The string instructions. A repeated one does one element and branches to itself, so each element is a step. */
final class StringInstructions {
    private StringInstructions() {}

    static boolean translate(Ir ir, Decoded in) {
        switch (in.mnemonic()) {
            case "movsb", "movsw", "movsd", "movsq" -> {
                return !isSse(in) && element(ir, in, false, Instruction.Bulk.COPY);
            }
            case "stosb", "stosw", "stosd", "stosq" -> {
                return element(ir, in, false, Instruction.Bulk.FILL);
            }
            case "lodsb", "lodsw", "lodsd", "lodsq" -> {
                return element(ir, in, false, Instruction.Bulk.NONE);
            }
            case "cmpsb", "cmpsw", "cmpsd", "cmpsq", "scasb", "scasw", "scasd", "scasq" -> {
                return !isSse(in) && element(ir, in, true, Instruction.Bulk.NONE);
            }
            default -> {
                return false;
            }
        }
    }

    /** SSE2 has a {@code movsd} and a {@code cmpsd} of its own. */
    private static boolean isSse(Decoded in) {
        return in.first().bits() == 128 || in.second().bits() == 128;
    }

    private static boolean element(Ir ir, Decoded in, boolean compares, Instruction.Bulk bulk) {
        boolean repeated = in.repeat() != Decoded.Repeat.NONE;
        Register counter = ControlInstructions.counter(in);
        if (repeated) {
            ir.skipIf(ir.isZero(ir.read(counter)));
        }
        Value right = ir.read(in.second());
        if (compares) {
            Value left = ir.read(in.first());
            ir.setComparison(left, right, ir.subtract(left, right));
        } else {
            ir.write(in.first(), right);
        }
        int size = right.bits() / 8;
        Value stride = ir.select(ir.field(ir.controlFlags(), 10, 1), Value.of(-size, 64), Value.of(size, 64));
        boolean plain = in.addressBits() == ir.arch().bits();
        for (Operand operand : in.operands()) {
            if (operand instanceof Indirect memory) {
                Register pointer = requireNonNull(memory.base());
                ir.write(pointer, ir.add(ir.read(pointer), stride));
                plain &= !memory.threadLocal();
            }
        }
        if (repeated) {
            Value left = ir.add(ir.read(counter), -1);
            ir.write(counter, left);
            Value again = ir.not(ir.isZero(left));
            if (compares) {
                again = ir.and(
                        again,
                        ir.condition(
                                in.repeat() == Decoded.Repeat.WHILE_EQUAL ? Conditions.EQUAL : Conditions.NOT_EQUAL));
            }
            ir.branch(again, in.address());
            ir.allowBulk(plain ? bulk : Instruction.Bulk.NONE, size);
        }
        return true;
    }
}

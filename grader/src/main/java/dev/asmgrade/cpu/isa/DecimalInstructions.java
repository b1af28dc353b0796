package dev.asmgrade.cpu.isa;

import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.ir.Ir;
import dev.asmgrade.cpu.ir.Operation;
import dev.asmgrade.cpu.ir.Trap;
import dev.asmgrade.cpu.ir.Value;
import dev.asmgrade.x86.Register;
import dev.asmgrade.x86.decode.Decoded;

/** The decimal adjustments of i386. */
final class DecimalInstructions {
    private DecimalInstructions() {}

    static boolean translate(Ir ir, Decoded in) {
        switch (in.mnemonic()) {
            case "daa" -> packed(ir, Operation.ADD);
            case "das" -> packed(ir, Operation.SUBTRACT);
            case "aaa" -> unpacked(ir, Operation.ADD);
            case "aas" -> unpacked(ir, Operation.SUBTRACT);
            case "aam" -> split(ir, ir.read(in.first()));
            case "aad" ->
                setDigits(
                        ir,
                        ir.add(ir.multiply(ir.read(Register.AH), ir.read(in.first())), ir.read(Register.AL)),
                        Value.of(0, 8));
            default -> {
                return false;
            }
        }
        return true;
    }

    private static Value above(Ir ir, Value value, int limit) {
        return ir.sign(ir.subtract(Value.of(limit, 16), value));
    }

    private static Value lowDigitCarries(Ir ir) {
        return ir.or(above(ir, ir.and(ir.read(Register.AL), 15), 9), ir.field(ir.readFlags(Flags.AF), 4, 1));
    }

    private static void packed(Ir ir, Operation operation) {
        Value before = ir.read(Register.AL);
        Value low = lowDigitCarries(ir);
        Value high = ir.or(above(ir, before, 0x99), ir.carry());
        Value halfway = ir.apply(operation, before.widened(16), ir.multiply(low.widened(8), Value.of(6, 8)));
        Value after = ir.apply(operation, ir.resize(halfway, 8), ir.multiply(high.widened(8), Value.of(0x60, 8)));
        ir.write(Register.AL, after);
        ir.setFlags(after, ir.or(ir.shiftLeft(low.widened(64), 4), ir.or(high, ir.sign(halfway))));
        ir.undefineFlags(Flags.OF);
    }

    private static void unpacked(Ir ir, Operation operation) {
        Value carries = lowDigitCarries(ir).widened(16);
        Value adjusted = ir.apply(operation, ir.read(Register.AX), ir.multiply(carries, Value.of(0x106, 16)));
        ir.write(Register.AX, ir.and(adjusted, 0xff0f));
        ir.setCarries(Flags.CF | Flags.AF, ir.multiply(carries, Value.of(Flags.CF | Flags.AF, 16)));
        ir.undefineFlags(Flags.STATUS & ~(Flags.CF | Flags.AF));
    }

    private static void split(Ir ir, Value base) {
        ir.trapIf(ir.isZero(base), Trap.DIVIDE_BY_ZERO, Value.NONE, 1);
        Value value = ir.read(Register.AL);
        Value quotient = ir.apply(Operation.DIVIDE, Value.NONE, value, base, 8, 8);
        setDigits(ir, ir.subtract(value, ir.multiply(quotient, base)), quotient);
    }

    private static void setDigits(Ir ir, Value low, Value high) {
        ir.write(Register.AX, ir.join(low, high));
        ir.setFlags(low, Value.NONE);
        ir.undefineFlags(Flags.CF | Flags.AF | Flags.OF);
    }
}

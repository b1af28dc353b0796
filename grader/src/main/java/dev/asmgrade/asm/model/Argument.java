package dev.asmgrade.asm.model;

import dev.asmgrade.x86.encode.Operand;
import dev.asmgrade.x86.encode.Reg;

/** An operand with its value and its place in the line. */
public record Argument(Operand operand, Value value, int start, int end) {
    public static Argument register(Reg register, Cursor cursor, int start) {
        return new Argument(register, Value.ZERO, start, cursor.behind());
    }

    public static Argument immediate(Value value, int size, boolean strict, Cursor cursor, int start) {
        requireNoRegisters(value, cursor, start);
        Operand operand = new Operand.Immediate(value.constant(), !value.isConstant(), size, strict);
        return new Argument(operand, value, start, cursor.behind());
    }

    public static Argument target(Value value, int size, Cursor cursor, int start) {
        requireNoRegisters(value, cursor, start);
        return new Argument(new Operand.Target(size), value, start, cursor.behind());
    }

    private static void requireNoRegisters(Value value, Cursor cursor, int start) {
        if (value.hasRegisters()) {
            throw cursor.error(start, "a register cannot be part of a constant", "known only at run time")
                    .help("use `lea` or `add` to compute with a register");
        }
    }
}

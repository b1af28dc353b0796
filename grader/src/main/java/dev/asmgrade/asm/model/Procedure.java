package dev.asmgrade.asm.model;

import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Span;
import java.util.ArrayList;
import java.util.List;

/** What {@code .cfi_startproc} to {@code .cfi_endproc} says: DW_CFA instructions, each at its place in the code. */
public final class Procedure {
    private record Row(Position position, byte[] instructions) {}

    final Position start;
    final Span span;
    final boolean simple;
    Position end;
    Value personality = Value.ZERO;
    Value lsda = Value.ZERO;
    boolean indirectPersonality;

    private final Unit unit;
    private final List<Row> rows = new ArrayList<>();

    Procedure(Unit unit, boolean simple) {
        this.unit = unit;
        this.simple = simple;
        this.span = unit.statement();
        this.start = unit.part().here();
        this.end = start;
    }

    public Span span() {
        return span;
    }

    public void add(Bytes instructions) {
        Limit.ITEMS.check(rows.size());
        rows.add(new Row(unit.part().here(), instructions.toArray()));
    }

    public void setPersonality(Value routine, boolean indirect) {
        personality = routine;
        indirectPersonality = indirect;
    }

    public void setLsda(Value table) {
        lsda = table;
    }

    public void close() {
        end = unit.part().section == start.part().section
                ? unit.part().here()
                : start.part().here();
    }

    /** The CIE's program: the frame address is one word above the stack pointer, with the return address below it. */
    byte[] initialInstructions() {
        if (simple) {
            return new byte[0];
        }
        return unit.arch() == Arch.X86_64
                ? new byte[] {0x0c, 7, 8, (byte) 0x90, 1}
                : new byte[] {0x0c, 4, 4, (byte) 0x88, 1};
    }

    byte[] instructions() {
        Bytes program = new Bytes();
        long at = start.offset();
        for (Row row : rows) {
            long advance = row.position.isFixedTo(start) ? row.position.offset() - at : 0;
            if (advance >= 0x40) {
                int size = advance < 0x100 ? 1 : advance < 0x10000 ? 2 : 4;
                program.add(2 + size / 2, 1);
                program.add(advance, size);
            } else if (advance > 0) {
                program.add(0x40 | advance, 1);
            }
            at += Math.max(0, advance);
            program.add(row.instructions, row.instructions.length);
        }
        return program.toArray();
    }
}

package dev.asmgrade.asm.gas;

import dev.asmgrade.asm.model.Bytes;
import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Procedure;
import dev.asmgrade.asm.model.Refusal;
import dev.asmgrade.asm.model.Unit;
import dev.asmgrade.asm.model.Value;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.x86.encode.Reg;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Turns {@code .cfi_} directives into DWARF call frame instructions. */
final class CfiDirectives {
    /** The DWARF numbers of the first eight registers of x86-64, in encoding order. */
    private static final int[] DWARF = {0, 2, 1, 3, 7, 6, 4, 5};

    private final Unit unit;
    private final GasExpressions expressions;
    private final Deque<Long> remembered = new ArrayDeque<>();
    private @Nullable Procedure open;
    private long frameOffset;

    CfiDirectives(GasExpressions expressions) {
        this.unit = expressions.unit;
        this.expressions = expressions;
    }

    void finish() {
        if (open != null && !unit.isStopped()) {
            unit.report(Finding.error(Kind.SYNTAX, "this `.cfi_startproc` has no `.cfi_endproc`")
                    .at(open.span(), "never closed")
                    .help("put `.cfi_endproc` after the function's last instruction"));
        }
    }

    /** Carries a directive out; false if it is not one of these. */
    boolean run(String name, Cursor cursor) {
        if (!name.startsWith(".cfi_")) {
            return false;
        }
        if (name.equals(".cfi_startproc")) {
            finish();
            boolean simple = cursor.eatWord("simple");
            open = unit.startProcedure(simple);
            frameOffset = simple ? 0 : unit.arch().wordSize();
            return true;
        }
        Bytes out = new Bytes();
        switch (name.substring(5)) {
            case "endproc" -> {
                procedure(name).close();
                open = null;
                return true;
            }
            case "personality", "lsda" -> pointer(name, cursor);
            case "def_cfa" -> {
                long register = register(cursor);
                cursor.expect(',');
                frameOffset = expressions.constant(cursor);
                out.add(frameOffset < 0 ? 0x12 : 0x0c, 1);
                out.addLeb(register, false);
                out.addLeb(frameOffset < 0 ? factored(frameOffset) : frameOffset, frameOffset < 0);
            }
            case "def_cfa_offset", "adjust_cfa_offset" -> {
                frameOffset = expressions.constant(cursor) + (name.contains("adjust") ? frameOffset : 0);
                out.add(frameOffset < 0 ? 0x13 : 0x0e, 1);
                out.addLeb(frameOffset < 0 ? factored(frameOffset) : frameOffset, frameOffset < 0);
            }
            case "offset", "rel_offset", "val_offset" -> saved(name, cursor, out);
            case "def_cfa_register" -> registers(cursor, 0x0d, out);
            case "restore" -> registers(cursor, 0x06, out);
            case "undefined" -> registers(cursor, 0x07, out);
            case "same_value" -> registers(cursor, 0x08, out);
            case "register" -> {
                out.add(0x09, 1);
                out.addLeb(register(cursor), false);
                cursor.expect(',');
                out.addLeb(register(cursor), false);
            }
            case "remember_state" -> {
                remembered.push(frameOffset);
                out.add(0x0a, 1);
            }
            case "restore_state" -> {
                if (remembered.isEmpty()) {
                    throw Refusal.syntax("no `.cfi_remember_state` comes before this");
                }
                frameOffset = remembered.pop();
                out.add(0x0b, 1);
            }
            case "escape" -> {
                do {
                    out.add(expressions.constant(cursor), 1);
                } while (cursor.eat(','));
            }
            default -> {
                return false;
            }
        }
        procedure(name).add(out);
        return true;
    }

    private Procedure procedure(String directive) {
        if (open == null) {
            throw Refusal.syntax("`" + directive + "` stands outside any `.cfi_startproc`")
                    .help("put `.cfi_startproc` after the function's label");
        }
        return open;
    }

    private void pointer(String directive, Cursor cursor) {
        long encoding = expressions.constant(cursor);
        if (encoding == 0xff) {
            return;
        }
        cursor.expect(',');
        Value target = expressions.parse(cursor);
        if (directive.equals(".cfi_lsda")) {
            procedure(directive).setLsda(target);
        } else {
            procedure(directive).setPersonality(target, (encoding & 0x80) != 0);
        }
    }

    private void saved(String directive, Cursor cursor, Bytes out) {
        long register = register(cursor);
        cursor.expect(',');
        long offset = factored(expressions.constant(cursor) - (directive.contains("rel") ? frameOffset : 0));
        boolean isValue = directive.contains("val");
        if (!isValue && offset >= 0 && register < 64) {
            out.add(0x80 | register, 1);
        } else {
            out.add(isValue ? (offset < 0 ? 0x15 : 0x14) : offset < 0 ? 0x11 : 0x05, 1);
            out.addLeb(register, false);
        }
        out.addLeb(offset, offset < 0);
    }

    private void registers(Cursor cursor, int opcode, Bytes out) {
        do {
            long register = register(cursor);
            if (opcode == 0x06 && register < 64) {
                out.add(0xc0 | register, 1);
            } else {
                out.add(opcode, 1);
                out.addLeb(register, false);
            }
        } while (cursor.eat(','));
    }

    private long factored(long offset) {
        if (offset % unit.arch().wordSize() != 0) {
            throw Refusal.syntax("an offset in the frame must be a multiple of "
                    + unit.arch().wordSize());
        }
        return offset / -unit.arch().wordSize();
    }

    private long register(Cursor cursor) {
        int start = cursor.position();
        cursor.eat('%');
        Reg register = Reg.named(cursor.name());
        if (register == null) {
            cursor.moveTo(start);
            return expressions.constant(cursor);
        }
        boolean wide = unit.arch() == Arch.X86_64;
        if (register.isInstructionPointer()) {
            return wide ? 16 : 8;
        } else if (register.isVector()) {
            return register.number() + (wide ? 17 : 21);
        } else if (!register.isGeneral() || register.size() != unit.arch().wordSize()) {
            throw cursor.error(
                    start,
                    "unwind information names whole registers",
                    "not a " + unit.arch().bits() + "-bit one");
        }
        return wide && register.number() < 8 ? DWARF[register.number()] : register.number();
    }
}

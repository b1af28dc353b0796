package dev.asmgrade.asm.model;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.source.Arch;
import dev.asmgrade.x86.encode.Encoder;
import dev.asmgrade.x86.encode.Operand;
import dev.asmgrade.x86.encode.Reg;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds memory operands, and refuses those that no encoding has. */
public final class Addresses {
    private final Cursor cursor;
    private final int start;
    private final Arch arch;

    /** For the operand that the cursor has just read from {@code start}. */
    public Addresses(Cursor cursor, int start, Arch arch) {
        this.cursor = cursor;
        this.start = start;
        this.arch = arch;
    }

    /**
     * An address from a sum such as {@code rbx + rcx*4 + 8}.
     *
     * @param split whether {@code rax*3} may become {@code rax + rax*2}, as in NASM
     */
    public Argument fromSum(@Nullable Reg segment, Value sum, int size, boolean split) {
        List<Value.Term> registers = new ArrayList<>(2);
        for (Value.Term term : sum.terms()) {
            int last = registers.size() - 1;
            while (last >= 0 && registers.get(last).register() != term.register()) {
                last--;
            }
            if (split && last >= 0) {
                registers.set(
                        last,
                        new Value.Term(
                                null, term.register(), registers.get(last).factor() + term.factor(), true));
            } else if (term.register() != null) {
                registers.add(term);
            }
        }
        Reg base = null;
        Reg index = null;
        long scale = 1;
        for (Value.Term term : registers) {
            if (split && term.factor() == 0) {
                continue;
            }
            Reg register = requireNonNull(term.register());
            boolean plain = term.factor() == 1 && !register.isVector();
            if (base == null && plain && (!term.scaled() || index != null || (split && registers.size() == 1))) {
                base = register;
            } else if (index == null) {
                index = register;
                scale = term.factor();
            } else if (base == null && scale == 1) {
                base = index;
                index = register;
                scale = term.factor();
            } else {
                throw refuse("an address holds at most two registers, and only one may be multiplied");
            }
        }
        if (split
                && base == null
                && index != null
                && index.isGeneral()
                && (scale == 2 || scale == 3 || scale == 5 || scale == 9)) {
            base = index;
            scale--;
        }
        boolean swap = index != null
                && base != null
                && scale == 1
                && index.isGeneral()
                && (index.number() == 4 || (index.size() == 2 && index.number() < 6));
        return of(segment, swap ? index : base, swap ? base : index, scale, sum.withoutRegisters(), size);
    }

    public Argument of(
            @Nullable Reg segment, @Nullable Reg base, @Nullable Reg index, long scale, Value offset, int size) {
        if (scale < 0) {
            throw refuse("an address cannot subtract a register").help("negate the register first, and add it");
        }
        if (scale != 1 && scale != 2 && scale != 4 && scale != 8) {
            throw refuse("an index can be multiplied only by 1, 2, 4 or 8, not by " + scale)
                    .help("multiply it first, with `imul` or `lea`");
        }
        if (offset.hasRegisters()) {
            throw refuse("a displacement cannot hold a register").help("write `displacement(base, index, scale)`");
        }
        check(base, index, scale);
        Operand address = new Operand.Address(
                segment, base, index, index == null ? 1 : (int) scale, offset.constant(), !offset.isConstant(), size);
        return new Argument(address, offset, start, cursor.behind());
    }

    private void check(@Nullable Reg base, @Nullable Reg index, long scale) {
        Reg first = base != null ? base : index;
        if (first == null) {
            return;
        }
        if (first.type() == Reg.Type.R16
                && arch == Arch.I386
                && scale == 1
                && base != null
                && Encoder.sixteenBitMode(base, index) >= 0) {
            return;
        }
        if (base != null && !base.isInstructionPointer()) {
            requirePointer(base);
        }
        if (index == null) {
            return;
        }
        if (base != null && base.isInstructionPointer()) {
            throw refuse("an address relative to `rip` cannot have an index")
                    .help("load the address with `lea` first, then index that register");
        }
        if (index.isVector()) {
            return;
        }
        requirePointer(index);
        if (index.number() == 4) {
            throw refuse("`" + index.name() + "` cannot be an index").help("make it the base");
        }
        if (base != null && base.size() != index.size()) {
            Reg narrow = base.size() < index.size() ? base : index;
            throw refuse("`" + base.name() + "` and `" + index.name() + "` differ in width")
                    .help("use `" + narrow.resizedTo(8).name() + "`, after extending `" + narrow.name() + "` into it");
        }
    }

    private void requirePointer(Reg register) {
        if (!register.isGeneral() || register.size() < 4) {
            Refusal refusal = refuse("`" + register.name() + "` cannot be part of an address");
            throw register.isGeneral()
                    ? refusal.help("use `" + register.resizedTo(arch.wordSize()).name() + "`")
                    : refusal;
        }
    }

    private Refusal refuse(String message) {
        return cursor.error(start, message, "not a valid address");
    }
}

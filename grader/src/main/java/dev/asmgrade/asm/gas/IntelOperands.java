package dev.asmgrade.asm.gas;

import dev.asmgrade.asm.model.Addresses;
import dev.asmgrade.asm.model.Argument;
import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Operator;
import dev.asmgrade.asm.model.Refusal;
import dev.asmgrade.asm.model.Unit;
import dev.asmgrade.asm.model.Value;
import dev.asmgrade.source.Severity;
import dev.asmgrade.x86.encode.Mnemonic;
import dev.asmgrade.x86.encode.Reg;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Operands in GAS's Intel syntax, where brackets add, and a label means the memory there unless it has {@code offset}. */
final class IntelOperands extends GasExpressions {
    private static final List<String> SIZES = List.of(
            "byte", "word", "dword", "fword", "qword", "mmword", "tbyte", "oword", "xmmword", "ymmword", "zmmword");
    private static final int[] BYTES = {1, 2, 4, 6, 8, 8, 10, 16, 16, 32, 64};

    private boolean bracketed;
    private boolean offset;
    private boolean broadcast;
    private int size;
    private @Nullable Reg segment;

    IntelOperands(Unit unit, Syntax syntax) {
        super(unit, syntax);
    }

    /** Whether the last operand was one of AVX-512's broadcasts. */
    boolean wasBroadcast() {
        return broadcast;
    }

    Argument operand(Cursor cursor, Mnemonic mnemonic) {
        int start = cursor.position();
        bracketed = false;
        offset = false;
        broadcast = false;
        size = 0;
        segment = null;
        Value value = parse(cursor);
        if (mnemonic.isBranch() && (cursor.peek() == ':' || size == 6)) {
            throw Refusal.unsupported("a far jump or call");
        }
        Reg register = value.register();
        if (register != null && !bracketed && segment == null && (size == 0 || size == register.size())) {
            return Argument.register(register, cursor, start);
        }
        if (value.hasRegisters() && !bracketed) {
            throw cursor.error(start, "registers can be added only inside brackets", "not an address")
                    .help("put it in `[ ]` to reach memory, or use `lea` for the sum");
        }
        if (mnemonic.isBranch() && !bracketed && size == 0 && segment == null) {
            return Argument.target(value, 0, cursor, start);
        }
        // Old clang writes `movabs rdi, label` for the address.
        boolean address = mnemonic.name().equals("movabs") && size == 0;
        if (!value.hasRegisters()
                && (offset
                        || (!bracketed && segment == null && (value.isConstant() || address || isDistance(value))))) {
            return Argument.immediate(value, size, false, cursor, start);
        }
        return new Addresses(cursor, start, unit.arch()).fromSum(segment, value, size, false);
    }

    private static boolean isDistance(Value value) {
        return value.terms().size() == 2
                && value.terms().get(0).factor() + value.terms().get(1).factor() == 0;
    }

    @Override
    protected Value primary(Cursor cursor) {
        int start = cursor.position();
        bracketed |= cursor.peek() == '[';
        String word = Cursor.isLetter(cursor.peek()) ? cursor.name().toLowerCase(Locale.ROOT) : "";
        int index = word.length() < 4 ? -1 : SIZES.indexOf(word);
        if (index >= 0) {
            broadcast |= cursor.eatWord("bcst");
            if (broadcast || cursor.eatWord("ptr")) {
                size = size == 0 ? BYTES[index] : size;
                return unary(cursor);
            }
            if (cursor.peek() == '[') {
                unit.report(cursor.error(
                                start,
                                "without `ptr`, `" + word + "` adds " + BYTES[index] + " to the address",
                                "a number here")
                        .finding()
                        .as(Severity.WARNING)
                        .help("write `" + word + " ptr`"));
            }
            return Value.of(BYTES[index]);
        }
        if (word.equals("offset")
                || (word.equals("flat") && cursor.eat(':'))
                || (word.equals("short") && cursor.peek() != ',')
                || (word.equals("near") && cursor.eatWord("ptr"))) {
            offset |= word.equals("offset");
            return unary(cursor);
        }
        cursor.moveTo(start);
        Value value = super.primary(cursor);
        Reg register = value.register();
        if (register != null && register.type() == Reg.Type.SEGMENT && cursor.eat(':')) {
            segment = register;
            return unary(cursor);
        }
        return value;
    }

    @Override
    protected @Nullable Infix infix(Cursor cursor) {
        return cursor.peek() == '[' ? new Infix(Operator.ADD, 0) : super.infix(cursor);
    }
}

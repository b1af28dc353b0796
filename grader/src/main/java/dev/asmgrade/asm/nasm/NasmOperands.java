package dev.asmgrade.asm.nasm;

import dev.asmgrade.asm.model.Addresses;
import dev.asmgrade.asm.model.Argument;
import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Refusal;
import dev.asmgrade.asm.model.Value;
import dev.asmgrade.asm.model.Via;
import dev.asmgrade.source.Arch;
import dev.asmgrade.x86.encode.Mnemonic;
import dev.asmgrade.x86.encode.Reg;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Operands as NASM reads them: memory is in brackets, and a bare label is its address. */
final class NasmOperands {
    /** Whether {@code default rel} is in force. */
    boolean relativeByDefault;

    private final Arch arch;
    private final NasmExpressions expressions;

    NasmOperands(Arch arch, NasmExpressions expressions) {
        this.arch = arch;
        this.expressions = expressions;
    }

    /** The bytes that a size keyword names; 0 for any other word. */
    static int sizeOf(String word) {
        return switch (word) {
            case "byte" -> 1;
            case "word" -> 2;
            case "dword" -> 4;
            case "qword" -> 8;
            case "tword" -> 10;
            case "oword" -> 16;
            case "yword" -> 32;
            case "zword" -> 64;
            default -> 0;
        };
    }

    static boolean isReserved(String word) {
        return sizeOf(word) != 0
                || switch (word) {
                    case "short", "near", "far", "strict", "long", "to", "rel", "abs", "nosplit", "seg", "wrt" -> true;
                    default -> false;
                };
    }

    /** Reads one operand into the list; {@code to st1} makes two. */
    void read(Cursor cursor, Mnemonic mnemonic, List<Argument> arguments) {
        int start = cursor.position();
        int size = 0;
        int reach = 0;
        boolean strict = false;
        boolean to = false;
        while (Cursor.isLetter(cursor.peek())) {
            int before = cursor.position();
            String word = Tokens.name(cursor).toLowerCase(Locale.ROOT);
            int named = word.equals("long") ? 4 : sizeOf(word);
            if (word.equals("far")) {
                throw Refusal.unsupported("a far jump or call");
            } else if (word.equals("short") || word.equals("near")) {
                reach = word.equals("short") ? 1 : 4;
            } else if (named == 0 && !word.equals("strict") && !word.equals("to")) {
                cursor.moveTo(before);
                break;
            }
            size = size == 0 ? named : size;
            strict |= word.equals("strict");
            to |= word.equals("to");
        }
        if (cursor.eat('&')) {
            arguments.add(memory(cursor, start, null, expressions.parse(cursor), size));
            return;
        }
        Value value = cursor.peek() == '[' ? Value.ZERO : expressions.parse(cursor);
        Reg register = value.register();
        Reg segment = null;
        if (register != null && register.type() == Reg.Type.SEGMENT && cursor.eat(':')) {
            segment = register;
            value = cursor.peek() == '[' ? Value.ZERO : expressions.parse(cursor);
        }
        if (cursor.peek() == '[' || segment != null) {
            arguments.add(memory(cursor, start, segment, value, size));
        } else if (register != null) {
            arguments.add(Argument.register(register, cursor, start));
        } else if (mnemonic.isBranch() && cursor.peek() == ':' && value.isConstant()) {
            throw Refusal.unsupported("a far jump or call");
        } else if (mnemonic.isBranch()) {
            arguments.add(Argument.target(value, reach != 0 ? reach : Math.min(4, size), cursor, start));
        } else if (mnemonic.name().equals("lea") && arguments.size() == 1 && !value.hasRegisters()) {
            arguments.add(address(cursor, start, null, value, 0, relativeByDefault, true));
        } else {
            arguments.add(Argument.immediate(value, size, strict, cursor, start));
        }
        if (to) {
            arguments.add(Argument.register(Reg.of("st0"), cursor, start));
        }
    }

    private Argument memory(Cursor cursor, int start, @Nullable Reg outer, Value before, int size) {
        Reg segment = outer;
        Value sum = before;
        boolean relative = relativeByDefault;
        boolean explicit = false;
        boolean split = true;
        if (cursor.eat('[')) {
            while (true) {
                int at = cursor.position();
                String word = Tokens.name(cursor).toLowerCase(Locale.ROOT);
                Reg register = Reg.named(word);
                if (register != null && register.type() == Reg.Type.SEGMENT && cursor.eat(':')) {
                    segment = register;
                } else if (word.equals("rel") || word.equals("abs")) {
                    relative = word.equals("rel");
                    explicit = true;
                } else if (word.equals("nosplit")) {
                    split = false;
                } else if (sizeOf(word) == 0 && !word.equals("a32") && !word.equals("a64")) {
                    cursor.moveTo(at);
                    break;
                }
            }
            sum = sum.plus(expressions.parse(cursor));
            if (cursor.eat(',')) {
                sum = sum.plus(index(cursor, sum));
                split = false;
            }
            cursor.expect(']');
        }
        // What `fs` and `gs` reach is not in the program, so it is not near the instruction.
        relative &= explicit || segment == null || segment.number() < 4;
        return address(cursor, start, segment, sum, size, relative, split);
    }

    /** The second half of {@code [base + displacement, index * scale]}. */
    private Value index(Cursor cursor, Value base) {
        int start = cursor.position();
        Value index = expressions.parse(cursor);
        long registers = base.terms().stream()
                .filter(term -> term.register() != null)
                .mapToLong(term -> Math.abs(term.factor()))
                .sum();
        if (registers > 1 || index.constant() != 0 || index.terms().size() != 1 || !index.hasRegisters()) {
            throw cursor.error(
                            start, "a `,` in an address stands between a base and an index register", "not this form")
                    .help("join the parts with `+`");
        }
        return index.times(1);
    }

    private Argument address(
            Cursor cursor, int start, @Nullable Reg segment, Value sum, int size, boolean relative, boolean split) {
        Addresses addresses = new Addresses(cursor, start, arch);
        if (relative && arch == Arch.X86_64 && !sum.isConstant() && !sum.hasRegisters()) {
            return addresses.of(
                    segment, Reg.of("rip"), null, 1, sum.via() == Via.GOT ? sum.via(Via.GOTPCREL) : sum, size);
        }
        return addresses.fromSum(segment, sum, size, split);
    }
}

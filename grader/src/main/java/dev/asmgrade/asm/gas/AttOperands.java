package dev.asmgrade.asm.gas;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.asm.model.Addresses;
import dev.asmgrade.asm.model.Argument;
import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Label;
import dev.asmgrade.asm.model.Unit;
import dev.asmgrade.asm.model.Value;
import dev.asmgrade.x86.encode.Mnemonic;
import dev.asmgrade.x86.encode.Reg;
import org.jspecify.annotations.Nullable;

/** Operands in AT&amp;T syntax: {@code $constant}, {@code %register} and {@code offset(base, index, scale)}. */
final class AttOperands extends GasExpressions {
    AttOperands(Unit unit, Syntax syntax) {
        super(unit, syntax);
    }

    Argument operand(Cursor cursor, Mnemonic mnemonic) {
        int start = cursor.position();
        boolean jumps = mnemonic.isBranch();
        boolean indirect = cursor.eat('*');
        if (indirect
                && !jumps
                && !mnemonic.name().startsWith("lcall")
                && !mnemonic.name().startsWith("ljmp")) {
            throw cursor.error(start, "`*` belongs only before the target of `jmp` or `call`", "not allowed here")
                    .help("to read memory, put the register in parentheses: `(%rax)`");
        }
        if (cursor.eat('$')) {
            return Argument.immediate(parse(cursor), 0, false, cursor, start);
        }
        Reg segment = register(cursor);
        if (segment != null && !(segment.type() == Reg.Type.SEGMENT && cursor.eat(':'))) {
            return Argument.register(segment, cursor, start);
        }
        boolean named = Cursor.isNamePart(cursor.peek());
        Value offset = startsRegisters(cursor) ? Value.ZERO : parse(cursor);
        if (offset.register() != null && segment == null && named) {
            return Argument.register(requireNonNull(offset.register()), cursor, start);
        }
        Reg base = null;
        Reg index = null;
        long scale = 1;
        if (cursor.eat('(')) {
            base = cursor.peek() == ',' ? null : addressRegister(cursor);
            if (cursor.eat(',')) {
                boolean scaleOnly = Cursor.isDigit(cursor.peek());
                index = scaleOnly ? null : addressRegister(cursor);
                scale = (scaleOnly || cursor.eat(',')) && cursor.peek() != ')' ? constant(cursor) : 1;
            }
            cursor.expect(')');
        } else if (jumps && !indirect && segment == null) {
            return Argument.target(offset, 0, cursor, start);
        }
        // `in (%dx), %al` names a port, not memory.
        if (base != null
                && base.name().equals("dx")
                && (mnemonic.name().startsWith("in") || mnemonic.name().startsWith("out"))) {
            return Argument.register(base, cursor, start);
        }
        return new Addresses(cursor, start, unit.arch()).of(segment, base, index, scale, offset, 0);
    }

    /** Tells {@code (%rax)} from {@code (4+4)(%rax)}. */
    private boolean startsRegisters(Cursor cursor) {
        int start = cursor.position();
        boolean registers =
                cursor.eat('(') && (cursor.peek() == '%' || cursor.peek() == ',' || aliasOrRegister(cursor) != null);
        cursor.moveTo(start);
        return registers;
    }

    private @Nullable Reg aliasOrRegister(Cursor cursor) {
        Reg register = register(cursor);
        Label alias = register == null ? unit.find(cursor.name()) : null;
        return alias == null ? register : unit.resolve(Value.of(alias)).register();
    }

    private Reg addressRegister(Cursor cursor) {
        int start = cursor.position();
        Reg register = aliasOrRegister(cursor);
        if (register != null) {
            return register;
        }
        cursor.moveTo(start);
        String name = cursor.name();
        cursor.moveTo(start);
        throw cursor.unexpected("a register")
                .help(Reg.named(name) != null ? "write `%" + name + "`" : "an address is `offset(base, index, scale)`");
    }
}

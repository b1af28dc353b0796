package dev.asmgrade.asm.model;

import dev.asmgrade.x86.encode.Mnemonic;
import dev.asmgrade.x86.encode.Operand;
import java.util.ArrayList;
import java.util.List;

/**
 * An instruction in any dialect.
 *
 * @param start where its mnemonic starts in the line
 * @param prefixes the bytes of its prefixes, the first one lowest
 * @param arguments in Intel order: the destination first
 * @param decorated whether an operand has an AVX-512 mask, broadcast or rounding mode
 */
public record Instruction(
        Cursor cursor,
        int start,
        String spelling,
        Mnemonic mnemonic,
        int prefixes,
        List<Argument> arguments,
        boolean decorated) {

    /** Skips AVX-512's {@code {k1}} and the like, and says whether there was any. */
    public static boolean skipDecorations(Cursor cursor) {
        boolean any = false;
        while (cursor.eat('{')) {
            cursor.name("%-");
            cursor.expect('}');
            any = true;
        }
        return any;
    }

    List<Operand> operands() {
        List<Operand> operands = new ArrayList<>(arguments.size());
        for (int i = 0; i < arguments.size(); i++) {
            operands.add(arguments.get(i).operand());
        }
        return operands;
    }

    Refusal error(String message, String label) {
        return cursor.error(start, start + spelling.length(), message, label);
    }

    Refusal error(Argument argument, String message, String label) {
        return cursor.error(argument.start(), argument.end(), message, label);
    }
}

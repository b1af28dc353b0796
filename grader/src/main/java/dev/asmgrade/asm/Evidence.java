package dev.asmgrade.asm;

import dev.asmgrade.asm.gas.GasParser;
import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Line;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.x86.encode.Reg;
import java.util.List;
import java.util.Locale;

/** What a listing's lines say about its dialect. Lines vote, so that one stray comment or mistake cannot mislead. */
final class Evidence {
    private static final String NASM_FIRST =
            " section segment global extern bits default struc endstruc istruc align alignb "
                    + "use32 use64 common absolute incbin cpu ";
    private static final String NASM_DATA = " db dw dd dq dt resb resw resd resq equ times ";
    private static final String NASM_SIZES = " byte word dword qword rel ";
    private static final String PLACING =
            " .text .data .bss .section .globl .global .pushsection .macro .include .weak ";

    /** Lines that only GAS reads, and of those, the ones in AT&amp;T syntax. */
    private int gas;

    private int att;
    private int nasm;
    /** Lines in Intel's order that either assembler might read. */
    private int intel;

    private int semicolons;
    private boolean hasGasDirective;
    private boolean namesSyntax;
    private boolean placesThings;
    private boolean inComment;
    private boolean hashes;

    Evidence(List<Line> lines) {
        for (Line line : lines) {
            // A long listing shows its dialect long before its end.
            if (!placesThings || gas < 8 + 10 * nasm || att < 4 + 10 * intel && !namesSyntax) {
                read(line);
            }
            String text = line.text();
            hashes |= text.indexOf('#') >= 0
                    && (text.contains("define") || text.contains("include") || text.contains("endif"));
        }
    }

    /** The dialects worth trying, the likeliest first. */
    List<Dialect> candidates() {
        Dialect syntax = !namesSyntax && intel > att ? Dialect.INTEL : Dialect.ATT;
        int forNasm = 2 * nasm + (att == 0 && gas == 0 ? semicolons : 0);
        // `dword ptr` in a listing that is otherwise NASM's is a mistake in NASM.
        if (forNasm > 2 * gas || (nasm > 0 && att == 0 && !hasGasDirective)) {
            return gas > 0 || nasm == 0 ? List.of(Dialect.NASM, syntax) : List.of(Dialect.NASM);
        }
        return nasm > 0 || (gas == 0 && syntax == Dialect.INTEL) ? List.of(syntax, Dialect.NASM) : List.of(syntax);
    }

    /** False if no line can be a directive of the C preprocessor. */
    boolean mayNeedCpp() {
        return hashes;
    }

    /** Whether the text names no section and exports nothing, as that of Compiler Explorer. */
    boolean isPasted() {
        return !placesThings;
    }

    private void read(Line line) {
        String text = line.text();
        Cursor cursor = new Cursor(line);
        if (inComment || cursor.eat("/*")) {
            int close = text.indexOf("*/");
            inComment = close < 0;
            cursor.moveTo(inComment ? text.length() : close + 2);
        }
        if (cursor.eat('%') || cursor.eat('[')) {
            nasm += Cursor.isLetter(cursor.peek()) ? 1 : 0;
            return;
        }
        String word = cursor.name().toLowerCase(Locale.ROOT);
        if (cursor.eat(':')) {
            word = cursor.name().toLowerCase(Locale.ROOT);
        }
        if (word.isEmpty()) {
            semicolons += cursor.peek() == ';' ? 1 : 0;
            return;
        }
        String key = ' ' + word + ' ';
        int operands = cursor.position();
        if (NASM_DATA.contains(key)
                || NASM_FIRST.contains(key)
                || (!cursor.atEnd() && cursor.peek() != '%' && isNasmData(cursor))) {
            nasm++;
        } else if (word.charAt(0) == '.' && GasParser.isDirective(word)) {
            gas++;
            hasGasDirective = true;
            namesSyntax |= word.endsWith("_syntax");
            placesThings |= PLACING.contains(key);
        } else {
            cursor.moveTo(operands);
            operands(cursor);
        }
    }

    private static boolean isNasmData(Cursor cursor) {
        return NASM_DATA.contains(' ' + cursor.name().toLowerCase(Locale.ROOT) + ' ')
                && !cursor.atEnd()
                && cursor.peek() != ',';
    }

    private void operands(Cursor cursor) {
        boolean bare = false;
        while (!cursor.atEnd() && "#;\"'`/".indexOf(cursor.peek()) < 0) {
            boolean prefixed = cursor.eat('%');
            boolean immediate = cursor.peek() == '$' && Cursor.isDigit(cursor.at(cursor.position() + 1));
            String word = cursor.name().toLowerCase(Locale.ROOT);
            if (immediate || (prefixed && Reg.named(word) != null)) {
                gas++;
                att++;
                return;
            } else if (word.equals("ptr") || word.equals("rip") || word.equals("flat")) {
                gas++;
                intel++;
                return;
            } else if (word.length() > 2 && NASM_SIZES.contains(' ' + word + ' ') && !cursor.eatWord("ptr")) {
                nasm++;
            } else if (word.isEmpty()) {
                bare |= cursor.peek() == '[';
                cursor.moveTo(cursor.position() + 1);
            } else if (NASM_SIZES.contains(' ' + word + ' ')) {
                gas++;
                intel++;
                return;
            }
            bare |= Reg.named(word) != null;
        }
        intel += bare ? 1 : 0;
        semicolons += cursor.peek() == ';' ? 1 : 0;
        inComment = cursor.eat("/*") && !cursor.rest().contains("*/");
    }
}

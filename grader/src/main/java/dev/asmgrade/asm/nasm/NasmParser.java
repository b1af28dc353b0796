package dev.asmgrade.asm.nasm;

import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Emitter;
import dev.asmgrade.asm.model.Input;
import dev.asmgrade.asm.model.Instruction;
import dev.asmgrade.asm.model.Label;
import dev.asmgrade.asm.model.Line;
import dev.asmgrade.asm.model.Refusal;
import dev.asmgrade.asm.model.Slips;
import dev.asmgrade.asm.model.Unit;
import dev.asmgrade.asm.model.Value;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Severity;
import dev.asmgrade.source.Span;
import dev.asmgrade.x86.encode.Encoder;
import dev.asmgrade.x86.encode.Mnemonic;
import dev.asmgrade.x86.encode.Reg;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads a NASM listing into a unit, a line at a time. */
public final class NasmParser {
    private static final List<String> PSEUDO =
            List.of("db", "dw", "dd", "dq", "resb", "resw", "resd", "resq", "equ", "times", "incbin");

    private static final List<String> ORPHANS = List.of("section", "segment", "global", "extern", "default");

    private final Unit unit;
    private final Input input;
    private final NasmExpressions expressions;
    private final NasmOperands operands;
    private final Preprocessor preprocessor;
    private final NasmDirectives directives;
    private final NasmData data;
    private final Emitter emitter;

    /** @param expected what {@link #constants} gave after the last reading of the file, if there was one */
    public NasmParser(Unit unit, Input input, Map<String, Long> expected) {
        this.unit = unit;
        this.input = input;
        this.expressions = new NasmExpressions(unit, expected);
        this.operands = new NasmOperands(unit.arch(), expressions);
        this.preprocessor = new Preprocessor(unit, input, expressions);
        this.directives = new NasmDirectives(unit, expressions, operands, preprocessor.defines);
        this.data = new NasmData(unit, input, expressions);
        this.emitter = new Emitter(unit, Dialect.NASM);
    }

    public void parse(List<Line> lines) {
        input.push(new Input.Frame(Tokens.code(lines), 1));
        for (Line raw = input.next(); raw != null && !unit.isStopped(); raw = input.next()) {
            Line line = raw;
            try {
                unit.begin(raw.span());
                expressions.here = unit.here();
                Line code = preprocessor.process(raw);
                if (code != null) {
                    line = code;
                    statement(new Cursor(code));
                }
            } catch (Refusal refusal) {
                Cursor whole = new Cursor(line);
                unit.report(Slips.explain(refusal, line, whole.position(), whole.end(), Dialect.NASM));
            }
        }
        preprocessor.finish();
        reportUndefined();
    }

    /** The constants that were used before they were known. Call it once the unit is finished. */
    public Map<String, Long> constants() {
        Map<String, Long> constants = new HashMap<>();
        for (String name : expressions.usedEarly) {
            try {
                Value value = unit.resolve(Value.of(unit.label(name)));
                if (value.isConstant()) {
                    constants.put(name, value.constant());
                }
            } catch (Refusal refusal) {
                unit.report(refusal.finding());
            }
        }
        return constants;
    }

    /** Whether a word starts a statement, so that it is a label only with a colon. */
    private static boolean isKeyword(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        return Mnemonic.find(lower, Dialect.NASM) != null
                || NasmData.itemSize(lower) != 0
                || PSEUDO.contains(lower)
                || NasmDirectives.NAMES.contains(lower)
                || prefix(lower) != 0;
    }

    /** Whether a word is read as a directive or a prefix even with a colon after it. */
    private static boolean isNoLabel(String word) {
        return NasmDirectives.NAMES.contains(word) || prefix(word) != 0 || word.equals("times") || word.equals("wait");
    }

    private static int prefix(String word) {
        return word.equals("o16")
                ? 0x66
                : word.equals("a32") || word.equals("a16") ? 0x67 : word.equals("o64") ? 0x48 : Encoder.prefix(word);
    }

    private void statement(Cursor cursor) {
        int start = cursor.position();
        if (cursor.atEnd() || (cursor.eat('#') && Cursor.isDigit(cursor.peek()))) {
            return;
        }
        cursor.moveTo(start);
        if (cursor.eat('[')) {
            bracketed(cursor);
            return;
        }
        String word = Tokens.name(cursor);
        if (word.isEmpty()) {
            throw cursor.unexpected("an instruction, a directive or a label");
        }
        boolean colon = cursor.eat(':');
        // These are macros that take arguments, so alone on a line they are labels.
        boolean orphan = cursor.atEnd() && ORPHANS.contains(word.toLowerCase(Locale.ROOT));
        if (!colon && !orphan && (isKeyword(word) || (directives.isInStructure() && word.equalsIgnoreCase("at")))) {
            cursor.moveTo(start);
        } else if (!label(word, colon, cursor, start)) {
            return;
        }
        command(cursor);
        cursor.expectEnd();
    }

    private void bracketed(Cursor line) {
        int close = line.line().text().lastIndexOf(']');
        if (close < 0) {
            line.rest();
            throw line.unexpected("`]`");
        }
        Cursor cursor = new Cursor(line.line(), line.position(), close);
        int start = cursor.position();
        String word = cursor.name().toLowerCase(Locale.ROOT);
        if (word.equals("org")) {
            throw flatBinary();
        } else if (NasmDirectives.NAMES.contains(word)) {
            directives.run(word, cursor, true);
        } else if (!List.of("warning", "list", "debug", "pragma", "map").contains(word)) {
            throw cursor.error(start, "`" + word + "` is not a directive", "unknown")
                    .suggest(word, NasmDirectives.NAMES, "");
        }
    }

    private static Refusal flatBinary() {
        return Refusal.unsupported("a flat binary or DOS program (`org`)");
    }

    /** Defines the label that starts a line, and says whether a statement follows it. */
    private boolean label(String word, boolean colon, Cursor cursor, int start) {
        int next = cursor.position();
        String lower = word.toLowerCase(Locale.ROOT);
        String second = colon ? "" : Tokens.name(cursor);
        if (!colon && next < cursor.end() && (!isKeyword(second) || Reg.named(second) != null)) {
            throw lower.equals("org") ? flatBinary() : unknown(word, cursor, start);
        }
        cursor.moveTo(next);
        Reg register = Reg.named(word);
        if ((register != null && !register.isInstructionPointer())
                || NasmOperands.isReserved(lower)
                || (colon && isNoLabel(lower))) {
            throw cursor.error(
                            start,
                            start + word.length(),
                            "`" + word + "` is reserved, so it cannot be a label",
                            "a register or a keyword")
                    .help("choose another name");
        }
        String name = expressions.qualify(word);
        Label label = unit.label(name);
        Span span = cursor.line().span(start, start + word.length());
        if (cursor.eatWord("equ")) {
            Value value = expressions.parse(cursor);
            if (value.hasRegisters()) {
                throw cursor.error(next, "`equ` cannot name a register", "not a constant")
                        .help("use `%define`");
            }
            unit.equate(label, value, span);
            cursor.eat(',');
            cursor.expectEnd();
            return false;
        }
        expressions.parent = word.startsWith(".") ? expressions.parent : name;
        boolean fresh = !label.isDefined();
        unit.place(label, span);
        if (!colon && cursor.atEnd() && fresh && unit.findings().size() < Unit.MOST_FINDINGS) {
            Refusal doubt =
                    cursor.error(start, "`" + word + "` is taken as a label, though it has no colon", "does nothing");
            unit.report(doubt.help("put `:` after it")
                    .suggest(word, Mnemonic.names(Dialect.NASM), "")
                    .finding()
                    .as(Severity.WARNING));
        }
        return !cursor.atEnd();
    }

    private Refusal unknown(String word, Cursor cursor, int start) {
        for (Macro macro : preprocessor.macrosNamed(word)) {
            if (macro.isNamed(word)) {
                String count = macro.least()
                        + (macro.most() == macro.least()
                                ? ""
                                : macro.most() == Integer.MAX_VALUE ? " or more" : " to " + macro.most());
                return cursor.error(
                        start,
                        cursor.end(),
                        "the macro `" + word + "` takes " + count + " arguments, and cannot call itself",
                        "no such macro");
            }
        }
        List<String> others = preprocessor.macroNames();
        others.addAll(PSEUDO);
        others.addAll(NasmDirectives.NAMES);
        if (word.startsWith(".") && others.contains(word.substring(1).replace("globl", "global"))) {
            return cursor.error(
                            start,
                            start + word.length(),
                            "`" + word + "` is a directive of GAS, but this listing is in NASM",
                            "unknown")
                    .help("write `" + word.substring(1).replace("globl", "global") + "`");
        }
        return Slips.unknownInstruction(cursor, start, word, Dialect.NASM, others);
    }

    private void command(Cursor cursor) {
        int start = cursor.position();
        unit.begin(cursor.line().span(start, cursor.end()));
        if (directives.isInStructure() && cursor.eatWord("at")) {
            directives.at(cursor);
            if (!cursor.eat(',') || cursor.atEnd()) {
                return;
            }
            expressions.here = unit.here();
        }

        if (cursor.eatWord("times")) {
            data.repeat(data.count(cursor), cursor, () -> operation(cursor));
        } else {
            operation(cursor);
        }
    }

    private void operation(Cursor cursor) {
        int prefixes = 0;
        for (int count = 0; count < 4; count++) {
            int start = cursor.position();
            String word = Tokens.name(cursor);
            String lower = word.toLowerCase(Locale.ROOT);
            Mnemonic mnemonic = Mnemonic.find(lower, Dialect.NASM);
            if (mnemonic != null) {
                instruction(new Instruction(cursor, start, word, mnemonic, prefixes, new ArrayList<>(3), false));
            } else if (NasmData.itemSize(lower) != 0 || lower.equals("incbin")) {
                data.run(lower, cursor);
            } else if (NasmDirectives.NAMES.contains(lower)) {
                directives.run(lower, cursor, false);
            } else if (prefix(lower) != 0) {
                prefixes |= prefix(lower) << 8 * count;
                if (!cursor.atEnd()) {
                    continue;
                }
                unit.mark();
                unit.data(Value.of(prefixes), count + 1, unit.statement());
            } else {
                throw word.isEmpty() ? cursor.unexpected("an instruction") : unknown(word, cursor, start);
            }
            return;
        }
    }

    private void instruction(Instruction head) {
        Cursor cursor = head.cursor();
        directives.requireCode();
        int first = cursor.position();
        String next = Tokens.name(cursor).toLowerCase(Locale.ROOT);
        if ((NasmData.itemSize(next) != 0 || next.equals("equ")) && !cursor.atEnd() && cursor.peek() != ',') {
            throw cursor.error(
                            head.start(),
                            first - 1,
                            "`" + head.spelling() + "` is an instruction, so as a label it needs a colon",
                            "read as an instruction")
                    .help("write `" + head.spelling() + ":`, or choose another name");
        }
        cursor.moveTo(first);
        boolean decorated = false;
        for (boolean more = !cursor.atEnd(); more; more = cursor.eat(',') && !cursor.atEnd()) {
            if (cursor.peek() != '{') {
                operands.read(cursor, head.mnemonic(), head.arguments());
            }
            decorated |= Instruction.skipDecorations(cursor);
        }
        if (!cursor.atEnd()) {
            throw cursor.unexpected("`,` or the end of the line");
        }
        emitter.emit(
                decorated
                        ? new Instruction(
                                cursor, head.start(), head.spelling(), head.mnemonic(), 0, head.arguments(), true)
                        : head);
    }

    private void reportUndefined() {
        for (Label label : unit.labels()) {
            Span use = label.firstUse();
            if (use == null || label.isDefined() || directives.external.contains(label.name()) || unit.isStopped()) {
                continue;
            }
            Refusal refusal = new Refusal(Finding.error(Kind.SYNTAX, "`" + label.name() + "` is not defined")
                    .at(use, "no such label"));
            Line line = new Line(use.file().line(use.line()), use.file(), use.line(), null, null);
            int end = Math.min(use.column() - 1, line.text().length());
            // A line that was refused already may have left a name behind that was never meant as one.
            if (!unit.hasErrorOn(use.line())) {
                unit.report(Slips.explain(advise(refusal, label.name()), line, 0, end, Dialect.NASM));
            }
        }
    }

    private Refusal advise(Refusal refusal, String name) {
        List<String> known = new ArrayList<>();
        for (Label label : unit.labels()) {
            if (label.isDefined() || directives.external.contains(label.name())) {
                known.add(label.name());
                int dot = name.indexOf('.', 1);
                if (dot > 0 && label.name().endsWith(name.substring(dot))) {
                    return refusal.help(
                            "a label with a dot belongs to the last one without; this one is `" + label.name() + "`");
                }
            }
        }
        known.addAll(Reg.names());
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "ptr" -> refusal.help("NASM has no `ptr`: write `dword [x]`");
            case "offset" -> refusal.help("NASM has no `offset`: a label alone is its address");
            case "rip" -> refusal.help("NASM writes `[rel label]`");
            default ->
                refusal.help("if another file or the C library has it, add `extern " + name + "`")
                        .suggest(name, known, "");
        };
    }
}

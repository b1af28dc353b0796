package dev.asmgrade.asm.nasm;

import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Draft;
import dev.asmgrade.asm.model.Label;
import dev.asmgrade.asm.model.Operator;
import dev.asmgrade.asm.model.Part;
import dev.asmgrade.asm.model.Refusal;
import dev.asmgrade.asm.model.Traits;
import dev.asmgrade.asm.model.Unit;
import dev.asmgrade.asm.model.Value;
import dev.asmgrade.image.Symbol;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** NASM's directives, and the standard macros for structures and alignment. */
final class NasmDirectives {
    static final List<String> NAMES = List.of(
            "section",
            "segment",
            "global",
            "extern",
            "default",
            "bits",
            "struc",
            "endstruc",
            "istruc",
            "iend",
            "align",
            "alignb",
            "common",
            "static",
            "required",
            "absolute",
            "use16",
            "use32",
            "use64",
            "cpu",
            "float",
            "sectalign",
            "alignmode",
            "osabi");

    /** An open {@code struc} or {@code istruc}: its name, and where it started. */
    private record Structure(String name, Value start) {}

    /** The names that {@code extern} has declared. */
    final Set<String> external = new HashSet<>();

    private final Unit unit;
    private final NasmExpressions expressions;
    private final NasmOperands operands;
    private final Defines defines;
    private final Deque<Structure> structures = new ArrayDeque<>();
    private long bits;
    /** Where {@code endstruc} goes back to: as with {@code __SECT__}, a directive in brackets does not count. */
    private Part home;

    NasmDirectives(Unit unit, NasmExpressions expressions, NasmOperands operands, Defines defines) {
        this.unit = unit;
        this.expressions = expressions;
        this.operands = operands;
        this.defines = defines;
        this.bits = unit.arch().bits();
        this.home = unit.part();
        home.section().alignTo(16);
    }

    /** Refuses an instruction where none can stand. */
    void requireCode() {
        if (bits == 16) {
            throw new Refusal(Finding.error(Kind.UNSUPPORTED, "16-bit code is not supported"));
        }
    }

    /** Carries out one of {@link #NAMES}. The form in brackets leaves {@code __SECT__} as it is. */
    void run(String name, Cursor cursor, boolean bracketed) {
        int start = cursor.position();
        switch (name) {
            case "section", "segment" -> section(cursor, bracketed);
            case "global", "extern", "static", "required" -> declare(name, cursor);
            case "common" -> {
                Label label = unit.label(expressions.qualify(Tokens.requireName(cursor)));
                long size = Math.max(0, expressions.constant(cursor));
                unit.reserve(
                        label, size, cursor.eat(':') ? Long.highestOneBit(expressions.constant(cursor)) : 16, true);
            }
            case "default" -> {
                String word = cursor.name().toLowerCase(Locale.ROOT);
                if (!List.of("rel", "abs", "bnd", "nobnd").contains(word)) {
                    throw cursor.error(start, "`default` needs `rel` or `abs`", "neither");
                }
                operands.relativeByDefault = word.equals("rel") || (operands.relativeByDefault && !word.equals("abs"));
            }
            case "bits", "use16", "use32", "use64" ->
                mode(name.equals("bits") ? expressions.constant(cursor) : Long.parseLong(name.substring(3)));
            case "absolute" -> {
                Value origin = expressions.parse(cursor);
                if (!origin.isConstant()) {
                    throw Refusal.unsupported("`absolute` at a label");
                }
                unit.switchTo(unit.absolute(origin.constant()));
                home = bracketed ? home : unit.part();
            }
            case "struc", "istruc" -> open(name.equals("struc"), cursor);
            case "endstruc", "iend" -> close(name);
            case "align", "alignb" -> align(cursor, name.equals("align"));
            default -> cursor.rest();
        }
    }

    private void mode(long wanted) {
        if (wanted != 16 && wanted != 32 && wanted != 64) {
            throw Refusal.syntax("`bits` needs 16, 32 or 64");
        }
        bits = wanted;
        if (wanted != 16 && wanted != unit.arch().bits()) {
            throw Refusal.syntax("this is " + wanted + "-bit code, but the target is "
                            + unit.arch().id())
                    .help("write " + unit.arch().bits() + "-bit code, and remove this line");
        }
    }

    private void declare(String directive, Cursor cursor) {
        do {
            String name = expressions.qualify(Tokens.requireName(cursor));
            Label label = unit.label(name);
            if (!directive.equals("static")) {
                label.bind(Symbol.Binding.GLOBAL);
            }
            if (directive.equals("extern") || directive.equals("required")) {
                external.add(name);
            }
            if (!cursor.atEnd() && cursor.peek() != ',' && cursor.peek() != ':') {
                throw cursor.unexpected("`,` between two names");
            }
            // NASM takes whatever follows, such as `:function hidden`, as a matter for the object format.
            while (!cursor.atEnd() && cursor.peek() != ',') {
                if (cursor.eatWord("weak")) {
                    label.bind(Symbol.Binding.WEAK);
                } else if (cursor.name().isEmpty()) {
                    cursor.moveTo(cursor.position() + 1);
                }
            }
        } while (cursor.eat(',') && !cursor.atEnd());
    }

    private void section(Cursor cursor, boolean bracketed) {
        int start = cursor.position();
        int end = start;
        while (cursor.at(end) > ' ') {
            end++;
        }
        cursor.moveTo(end);
        String name = end == start ? ".text" : cursor.text(start, end);
        Traits standard = name.indexOf('.', 1) < 0 ? Traits.standard(name) : null;
        Traits traits = standard != null ? standard : new Traits(!name.startsWith(".note."), false, false, false);
        long alignment = standard == null
                ? 1
                : standard.executable()
                        ? 16
                        : name.endsWith("_array") ? unit.arch().wordSize() : 4;
        while (!cursor.atEnd()) {
            String word = cursor.name().toLowerCase(Locale.ROOT);
            if (word.isEmpty()) {
                cursor.moveTo(cursor.position() + 1);
            } else if (word.equals("align") && cursor.eat('=')) {
                alignment = Long.highestOneBit(expressions.constant(cursor));
            }
            traits = new Traits(
                    choose(word, "alloc", "noalloc", traits.loaded()),
                    choose(word, "write", "nowrite", traits.writable()),
                    choose(word, "exec", "noexec", traits.executable()),
                    choose(word, "nobits", "progbits", traits.zeroed()));
        }
        Draft section = unit.section(name, "", traits);
        section.alignTo(alignment);
        unit.switchTo(section.part(0));
        if (!bracketed) {
            defines.section = name;
            home = unit.part();
        }
    }

    private static boolean choose(String word, String yes, String no, boolean otherwise) {
        return word.equals(yes) || (otherwise && !word.equals(no));
    }

    private void open(boolean definition, Cursor cursor) {
        int start = cursor.position();
        String name = Tokens.requireName(cursor);

        if (definition) {
            Span span = cursor.spanFrom(start);
            unit.switchTo(unit.absolute(cursor.eat(',') ? expressions.constant(cursor) : 0));
            structures.push(new Structure(name, unit.here()));
            expressions.parent = name;
            unit.place(unit.label(name), span);
        } else {
            structures.push(new Structure(name, unit.here()));
        }
    }

    private void close(String directive) {
        Structure structure = innermost(directive);
        structures.pop();
        if (directive.equals("endstruc")) {
            Value size = unit.here().apply(Operator.SUBTRACT, structure.start());
            unit.switchTo(home);
            unit.equate(unit.label(structure.name() + "_size"), size, unit.statement());
        } else {
            padTo(structure, expressions.named(structure.name() + "_size"));
        }
    }

    boolean isInStructure() {
        return !structures.isEmpty();
    }

    /** Moves to the field that {@code at} names. */
    void at(Cursor cursor) {
        Structure structure = innermost("at");
        String parent = expressions.parent;
        try {
            expressions.parent = structure.name();
            padTo(structure, expressions.parse(cursor).apply(Operator.SUBTRACT, expressions.named(structure.name())));
        } finally {
            expressions.parent = parent;
        }
    }

    private void padTo(Structure structure, Value offset) {
        Value distance = structure.start().apply(Operator.SUBTRACT, unit.here()).plus(offset);
        if (distance.isConstant() && distance.constant() < 0) {
            throw Refusal.syntax("the data before this runs past this place in `" + structure.name() + "`")
                    .help("give the fields in order, each with data no larger than it is");
        }
        unit.fill(distance, new byte[1]);
    }

    private Structure innermost(String directive) {
        if (structures.isEmpty()) {
            throw Refusal.syntax("this `" + directive + "` stands outside any structure");
        }
        return structures.peek();
    }

    private void align(Cursor cursor, boolean nops) {
        int start = cursor.position();
        long boundary = expressions.critical(cursor);
        if (Long.bitCount(boundary) != 1) {
            throw cursor.error(start, "an alignment must be a power of 2", "not one")
                    .help("use 4, 8 or 16, for example");
        }
        long filler = nops ? 0x90 : 0;
        if (cursor.eat(',')) {
            filler = cursor.eatWord("db")
                    ? expressions.constant(cursor)
                    : cursor.eatWord("int3") ? 0xcc : cursor.eatWord("nop") ? 0x90 : 0;
            cursor.rest();
        }
        unit.mark();
        unit.align(boundary, boundary, new byte[] {(byte) filler});
    }
}

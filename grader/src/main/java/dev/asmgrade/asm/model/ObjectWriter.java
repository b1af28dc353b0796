package dev.asmgrade.asm.model;

import dev.asmgrade.asm.model.ObjectCode.Reference;
import dev.asmgrade.asm.model.ObjectCode.Relocation;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Span;
import dev.asmgrade.x86.encode.Encoder.Reading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a unit that has been laid out into object code: fills gaps and fixups, and lists what the linker must do. */
final class ObjectWriter {
    private final Unit unit;
    private final Dialect dialect;
    private final List<ObjectCode.Name> symbols = new ArrayList<>();
    private long stored;

    ObjectWriter(Unit unit, Dialect dialect) {
        this.unit = unit;
        this.dialect = dialect;
    }

    ObjectCode write() {
        List<Draft> loaded = new ArrayList<>();
        long total = 0;
        for (Draft section : unit.sections.values()) {
            if (section.traits.loaded()) {
                section.index = loaded.size();
                loaded.add(section);
                Limit.IMAGE.check(total += section.size);
            }
        }
        for (Label label : unit.labels.values()) {
            if (label.isDefined() && (label.isGlobal() || !label.name.startsWith(".L"))) {
                try {
                    symbol(label);
                } catch (Refusal refusal) {
                    unit.report(refusal.finding().at(label.definition));
                }
            } else if (label.size != null && !label.isDefined()) {
                size(label, label.size);
            }
        }
        List<ObjectCode.Piece> pieces = new ArrayList<>();
        for (Draft section : loaded) {
            pieces.add(piece(section));
        }
        List<ObjectCode.Frame> frames = new ArrayList<>();
        for (Procedure procedure : unit.procedures) {
            unit.begin(procedure.span);
            if (procedure.start.part().section.index >= 0) {
                frames.add(frame(procedure));
            }
        }
        return unit.hasErrors() ? ObjectCode.EMPTY : new ObjectCode(pieces, symbols, frames);
    }

    private ObjectCode.Frame frame(Procedure procedure) {
        return new ObjectCode.Frame(
                procedure.start.part().section.index,
                procedure.start.offset(),
                procedure.end.offset(),
                reference(unit.resolve(procedure.personality)),
                procedure.indirectPersonality,
                reference(unit.resolve(procedure.lsda)),
                procedure.initialInstructions(),
                procedure.instructions(),
                procedure.span);
    }

    /** The index of a label's symbol, which is made on first use; negative for an alias of something undefined. */
    private int symbol(Label label) {
        if (label.index >= 0) {
            return label.index;
        }
        Value value = unit.resolve(Value.of(label));
        Label base = value.label();
        int section = value.isConstant() ? ObjectCode.ABSOLUTE : ObjectCode.UNDEFINED;
        long offset = value.constant();
        if (base != null && base.position != null) {
            section = base.position.part().section.index;
            offset += base.position.offset();
        } else if (label.isDefined() && !value.isConstant()) {
            return -1;
        }
        label.index = symbols.size();
        symbols.add(new ObjectCode.Name(
                label.name,
                section,
                offset,
                label.size == null ? 0 : size(label, label.size),
                label.binding,
                label.common,
                label.jumpedTo,
                label.isDefined() ? label.definition : label.firstUse));
        return label.index;
    }

    private long size(Label label, Value size) {
        Value bytes = unit.resolve(size);
        if (!bytes.isConstant()) {
            unit.report(Finding.error(Kind.SYNTAX, "the `.size` of `" + label.name + "` is not a constant")
                    .at(label.isDefined() ? label.definition : label.firstUse, "for this label")
                    .help("write `.size " + label.name + ", .-" + label.name + "` after its last line"));
        }
        return bytes.constant();
    }

    private ObjectCode.Piece piece(Draft section) {
        long extent = extent(section);
        Limit.BYTES.check(stored += extent);
        byte[] bytes = new byte[(int) extent];
        List<Relocation> relocations = new ArrayList<>();
        List<Part.Mark> marks = new ArrayList<>();
        for (Part part : section.parts.values()) {
            marks.addAll(part.marks);
            if (section.traits.zeroed()) {
                continue;
            }
            int copied = 0;
            long offset = part.base;
            for (Gap gap : part.gaps) {
                part.bytes.copy(copied, gap.start.written(), bytes, offset);
                copied = gap.start.written();
                offset = gap.start.offset() + gap.size;
                try {
                    fill(gap, bytes);
                } catch (Refusal refusal) {
                    unit.report(refusal.finding().at(gap.span));
                }
            }
            part.bytes.copy(copied, part.bytes.size(), bytes, offset);
            for (Fixup fixup : part.fixups) {
                try {
                    apply(fixup, bytes, relocations);
                } catch (Refusal refusal) {
                    if (!unit.hasErrorOn(fixup.span().line())) {
                        unit.report(refusal.finding().at(fixup.span()));
                    }
                }
            }
        }
        int[] offsets = new int[marks.size()];
        Span[] lines = new Span[marks.size()];
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = (int) marks.get(i).position().offset();
            lines[i] = marks.get(i).span();
        }
        return new ObjectCode.Piece(
                section.name,
                section.group,
                traits(section),
                section.alignment,
                section.size,
                bytes,
                relocations,
                offsets,
                lines);
    }

    /** Linux lets an i386 program that was linked without the C runtime run any memory that it can read. */
    private Traits traits(Draft section) {
        Traits traits = section.traits;
        boolean runnable = section.hasCode && unit.arch() == Arch.I386 && unit.find("_start") != null;
        return runnable ? new Traits(true, traits.writable(), true, traits.zeroed()) : traits;
    }

    /** The size of a section less the zeros that it ends in. */
    private static long extent(Draft section) {
        if (section.traits.zeroed()) {
            return 0;
        }
        Part last = section.parts.isEmpty() ? null : section.parts.lastEntry().getValue();
        long extent = section.size;
        for (int i = last == null ? -1 : last.gaps.size() - 1; last != null && i >= 0; i--) {
            Gap gap = last.gaps.get(i);
            if (gap.start.written() < last.bytes.size() || !(gap instanceof Gap.Fill fill && isZero(fill.pattern))) {
                break;
            }
            extent -= gap.size;
        }
        return extent;
    }

    private static boolean isZero(byte[] pattern) {
        return Arrays.equals(pattern, new byte[pattern.length]);
    }

    private void fill(Gap gap, byte[] bytes) {
        int at = (int) gap.start.offset();
        int size = (int) gap.size;
        if (gap instanceof Gap.Jump jump) {
            int field = size == 2 ? 1 : 4;
            int opcode = size == 2 ? jump.opcode : size == 5 ? 0xe9 : 0x100f + (jump.opcode << 8);
            Bytes.store(bytes, at, opcode, size - field);
            gap.start
                    .part()
                    .fixups
                    .add(new Fixup(gap.start, size - field, field, size, Reading.RELATIVE, jump.target, gap.span));
        } else if (gap instanceof Gap.Leb leb) {
            long value = constant(leb.value);
            for (int i = 0; i < size; i++) {
                bytes[at + i] =
                        (byte) ((leb.signed ? value >> 7 * i : value >>> 7 * i) & 0x7f | (i < size - 1 ? 0x80 : 0));
            }
        } else if (gap instanceof Gap.Fill fill) {
            constant(fill.count);
            repeat(fill.pattern, bytes, at, size);
        } else if (gap instanceof Gap.Align align && align.pattern.length > 0) {
            repeat(align.pattern, bytes, at, size);
        } else {
            Padding.write(unit.arch(), bytes, at, size);
        }
    }

    static void repeat(byte[] pattern, byte[] bytes, int at, int size) {
        for (int i = isZero(pattern) ? size : 0; i < size; i++) {
            bytes[at + i] = pattern[i % pattern.length];
        }
    }

    private long constant(Value value) {
        Value known = unit.resolve(value);
        if (!known.isConstant()) {
            throw notComputable(known, "this must be a constant");
        }
        return known.constant();
    }

    private static Refusal notComputable(Value value, String message) {
        for (Value.Term term : value.terms()) {
            Label label = term.label();
            if (label != null && !label.isDefined()) {
                return Refusal.syntax(message + ", but `" + label.name + "` is not defined in this listing");
            }
        }
        return Refusal.syntax(message)
                .help("an address can only have a constant added, or another of its section subtracted");
    }

    private void apply(Fixup fixup, byte[] bytes, List<Relocation> relocations) {
        Draft section = fixup.position().part().section;
        long start = fixup.position().offset();
        int at = (int) start + fixup.offset();
        Label alias = fixup.value().label();
        // A global alias can be replaced at link time on its own, so the reference must keep its name.
        Value value = alias != null
                        && alias.isGlobal()
                        && alias.value != null
                        && !unit.resolve(alias.value).isConstant()
                        && symbol(alias) >= 0
                ? fixup.value()
                : unit.resolve(fixup.value());
        Reading reading = fixup.reading();
        Via via = value.via();
        Label label = value.label();
        if (reading == Reading.RELATIVE) {
            boolean literal = value.isConstant() && (bytes[at - 1] & 0xc7) == 5;
            reading = literal ? Reading.SIGNED : reading;
            value = value.plus(literal ? 0 : fixup.offset() - fixup.length());
        } else if (label != null && label.name.equals(ObjectCode.GOT) || via == Via.GOTPC) {
            // By convention this name stands for the table's distance from the instruction, or from NASM's `$$`.
            reading = Reading.RELATIVE;
            value = value.plus(via == Via.GOTPC ? at : fixup.offset());
            via = Via.DIRECT;
        } else if (via == Via.GOTPCREL) {
            reading = Reading.RELATIVE;
        } else if (value.terms().size() == 2) {
            // A label less one of this section is its distance from the field, plus a constant.
            Label field = new Label("");
            field.position = fixup.position();
            value = value.plus(Value.of(field).plus(fixup.offset()));
            reading = Reading.RELATIVE;
        }
        label = value.label();
        boolean direct = via == Via.DIRECT || via == Via.PLT;
        if (value.isConstant() && reading != Reading.RELATIVE) {
            store(bytes, at, fixup, value.constant(), reading);
        } else if (reading == Reading.RELATIVE
                && direct
                && label != null
                && label.position != null
                && label.position.part().section == section
                && (!label.isGlobal() || fixup.size() == 1)) {
            store(bytes, at, fixup, label.position.offset() + value.constant() - at, reading);
        } else if (fixup.size() == 8 && unit.arch() == Arch.I386 || fixup.size() > 8) {
            throw Refusal.syntax("an address does not fill " + fixup.size() + " bytes on "
                    + unit.arch().id());
        } else {
            warnIfNotLoaded(label, fixup);
            relocations.add(new Relocation(
                    at, fixup.size(), reading, direct ? Via.DIRECT : via, reference(value), fixup.span()));
        }
    }

    /** A section of an unknown name, such as {@code data} without its dot, is left out of the program. */
    private void warnIfNotLoaded(@Nullable Label label, Fixup fixup) {
        Draft section = label == null || label.position == null ? null : label.position.part().section;
        if (section != null && !section.traits.loaded() && !section.name.startsWith(".debug")) {
            unit.report(Finding.warning(
                            Kind.LINK, "the section `" + section.name + "` is not loaded, so its labels point nowhere")
                    .at(fixup.span(), "this uses one")
                    .help("put variables in `.data` or `.bss`, constants in `.rodata`, and code in `.text`"));
        }
    }

    private void store(byte[] bytes, int at, Fixup fixup, long value, Reading reading) {
        if (reading == Reading.RELATIVE && fixup.size() == 1 && value != (byte) value) {
            throw Refusal.syntax("this jump reaches only 128 bytes, but its target is " + Math.abs(value) + " away")
                    .help("use a jump that has a long form, such as `dec` and `jnz` in place of `loop`");
        }
        // NASM cuts a value to fit, and so does GAS if it knows the value at its line.
        boolean fits = fixup.size() >= 8
                || (reading == Reading.SIGNED ? value == (int) value : Math.abs(value) >> 8 * fixup.size() == 0);
        if (!fits
                && dialect != Dialect.NASM
                && reading != Reading.RELATIVE
                && (fixup.size() < 4 || unit.arch() == Arch.X86_64)) {
            throw Refusal.syntax("the value " + value + " does not fit in " + fixup.size() * 8 + " bits");
        }
        Bytes.store(bytes, at, value, fixup.size());
    }

    private Reference reference(Value value) {
        Label label = value.label();
        if (value.isConstant()) {
            return new Reference(ObjectCode.ABSOLUTE, value.constant());
        }
        if (label == null || label.deferred != null) {
            throw notComputable(value, "this expression cannot be worked out");
        }
        if (label.name.isEmpty() && !label.isDefined()) {
            throw Refusal.syntax("no numeric label of this number follows")
                    .help("`1f` means the next `1:`, and `1b` the last");
        }
        return new Reference(symbol(label), value.constant());
    }
}

package dev.asmgrade.asm.model;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.image.Symbol;
import dev.asmgrade.source.Span;

/** Gives every gap its size. Jumps start short and grow until all reach, in the order that GNU as grows them. */
final class Layout {
    /** Real code settles in a few passes; after this many, every jump is made long, so that time stays linear. */
    private static final int PATIENCE = 40;

    private final Unit unit;

    private Layout(Unit unit) {
        this.unit = unit;
    }

    static void run(Unit unit) {
        Layout layout = new Layout(unit);
        for (Draft section : unit.sections.values()) {
            layout.prepare(section);
        }
        for (Draft section : unit.sections.values()) {
            section.laidOut = true;
            layout.pass(section, 0);
        }
        // A size may depend on labels in another section, so all of them settle together.
        boolean changed = true;
        for (int pass = 1; changed; pass++) {
            if (pass > 2 * PATIENCE) {
                throw Refusal.syntax("the size of this depends on itself, and never settles");
            }
            changed = false;
            for (Draft section : unit.sections.values()) {
                changed |= layout.pass(section, pass);
            }
        }
    }

    static long fillSize(long count, byte[] pattern) {
        Limit.IMAGE.check(Math.max(0, count));
        long size = Math.max(0, count) * pattern.length;
        Limit.IMAGE.check(size);
        return size;
    }

    private void prepare(Draft section) {
        int region = 0;
        for (Part part : section.parts.values()) {
            for (Gap gap : part.gaps) {
                region += gap instanceof Gap.Align ? 1 : 0;
                gap.region = region;
                if (gap instanceof Gap.Jump jump) {
                    unit.begin(gap.span);
                    jump.target = unit.resolve(jump.target);
                    Label label = jump.target.label();
                    boolean near = label != null
                            && label.position != null
                            && label.position.part().section == section
                            && label.binding != Symbol.Binding.WEAK
                            && (jump.target.via() == Via.DIRECT || !label.isGlobal());
                    jump.size = near ? 2 : jump.longSize();
                }
            }
        }
    }

    /** Sizes each gap for the place it now has; pass 0 only places them. Returns whether any size changed. */
    private boolean pass(Draft section, int number) {
        boolean changed = false;
        long base = 0;
        for (Part part : section.parts.values()) {
            part.base = base;
            long total = 0;
            for (Gap gap : part.gaps) {
                long offset = base + gap.start.written() + total;
                long stretch = total + gap.size - gap.total;
                long size = gap instanceof Gap.Align align
                        ? align.sizeAt(offset)
                        : number == 0 ? gap.size : size(gap, offset, stretch, number);
                if (size != gap.size) {
                    changed = true;
                    unit.begin(gap.span);
                }
                gap.size = size;
                total += size;
                gap.total = total;
            }
            base += part.bytes.size() + total;
        }
        section.size = base;
        return changed;
    }

    /** {@code stretch} is how far this pass has moved the gap; what lies ahead has not been moved yet. */
    private long size(Gap gap, long offset, long stretch, int pass) {
        if (gap instanceof Gap.Jump jump) {
            return jump.size > 2 || pass > PATIENCE || !reaches(jump, offset, stretch) ? jump.longSize() : 2;
        }
        Span before = unit.statement();
        unit.begin(gap.span);
        long size = gap.size;
        if (gap instanceof Gap.Fill fill && !fill.count.isConstant()) {
            Value count = unit.resolve(fill.count);
            size = count.isConstant() ? fillSize(count.constant(), fill.pattern) : 0;
        } else if (gap instanceof Gap.Leb leb) {
            Bytes bytes = new Bytes();
            bytes.addLeb(unit.resolve(leb.value).constant(), leb.signed);
            // An exception table's length covers padding that depends on that length, and may never settle otherwise.
            size = pass > PATIENCE / 2 ? Math.max(size, bytes.size()) : bytes.size();
        }
        unit.begin(before);
        return size;
    }

    private static boolean reaches(Gap.Jump jump, long offset, long stretch) {
        Position place = requireNonNull(requireNonNull(jump.target.label()).position);
        long target = place.offset() + jump.target.constant();
        Gap after = place.after();
        if (stretch != 0
                && after != null
                && place.part() == jump.start.part()
                && after.unsized >= jump.unsized
                && after != jump) {
            if (stretch < 0 || after.region == jump.region) {
                target += stretch;
            } else if (target < offset + 1) {
                return true;
            }
        } else if (after == jump) {
            target += stretch;
        }
        long distance = target - (offset + 2);
        return distance == (byte) distance;
    }
}

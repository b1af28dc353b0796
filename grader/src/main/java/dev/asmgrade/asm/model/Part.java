package dev.asmgrade.asm.model;

import dev.asmgrade.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A subsection: bytes as they were written, with the gaps, fixups and source lines that belong between them. */
public final class Part {
    /** Where a statement starts. */
    record Mark(Position position, Span span) {}

    final Draft section;
    final Bytes bytes = new Bytes();
    final List<Gap> gaps = new ArrayList<>();
    final List<Fixup> fixups = new ArrayList<>();
    final List<Mark> marks = new ArrayList<>();
    /** Its offset in the section, once layout has run. */
    long base;

    private @Nullable Gap last;

    Part(Draft section) {
        this.section = section;
    }

    public Draft section() {
        return section;
    }

    Position here() {
        return new Position(this, bytes.size(), last);
    }

    void add(Gap gap, boolean sized) {
        gap.total = gap.size + (last == null ? 0 : last.total);
        gap.unsized = (sized ? 0 : 1) + (last == null ? 0 : last.unsized);
        gaps.add(gap);
        last = gap;
    }
}

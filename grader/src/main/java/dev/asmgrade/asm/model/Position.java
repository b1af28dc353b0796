package dev.asmgrade.asm.model;

import org.jspecify.annotations.Nullable;

/** A place in a part: after so many written bytes, and after a gap, if any came before. */
record Position(Part part, int written, @Nullable Gap after) {
    /** The offset in the section: final once layout has run. */
    long offset() {
        return part.base + written + (after == null ? 0 : after.total);
    }

    /** Whether the distance to another place can no longer change. */
    boolean isFixedTo(Position other) {
        if (part.section != other.part.section) {
            return false;
        }
        return part.section.laidOut || (part == other.part && unsizedBefore() == other.unsizedBefore());
    }

    int unsizedBefore() {
        return after == null ? 0 : after.unsized;
    }
}

package dev.asmgrade.asm.model;

import dev.asmgrade.source.Span;

/** Bytes that are not written out at once, because their number is unknown or large. */
abstract sealed class Gap {
    final Position start;
    final Span span;
    long size;
    /** The size of this gap and of all before it in the part. */
    long total;
    /** How many of those had no size when they were written. */
    int unsized;
    /** How many alignments come before it; they absorb growth, so layout does not predict across one. */
    int region;

    Gap(Position start, Span span) {
        this.start = start;
        this.span = span;
    }

    /** A jump that is short if its target is near. {@code opcode} is that of the short form. */
    static final class Jump extends Gap {
        final int opcode;
        Value target;

        Jump(Position start, Span span, int opcode, Value target) {
            super(start, span);
            this.opcode = opcode;
            this.target = target;
            size = 2;
        }

        int longSize() {
            return opcode == 0xeb ? 5 : 6;
        }
    }

    /** Padding to a boundary, skipped if it takes more than {@code most} bytes. An empty pattern means no-ops. */
    static final class Align extends Gap {
        final long boundary;
        final long most;
        final byte[] pattern;

        Align(Position start, Span span, long boundary, long most, byte[] pattern) {
            super(start, span);
            this.boundary = boundary;
            this.most = most;
            this.pattern = pattern;
        }

        long sizeAt(long offset) {
            long padding = -offset & (boundary - 1);
            return padding > most ? 0 : padding;
        }
    }

    /** A pattern, so many times. */
    static final class Fill extends Gap {
        final Value count;
        final byte[] pattern;

        Fill(Position start, Span span, Value count, byte[] pattern) {
            super(start, span);
            this.count = count;
            this.pattern = pattern;
        }
    }

    /** A number in LEB128. */
    static final class Leb extends Gap {
        final Value value;
        final boolean signed;

        Leb(Position start, Span span, Value value, boolean signed) {
            super(start, span);
            this.value = value;
            this.signed = signed;
            size = 1;
        }
    }
}

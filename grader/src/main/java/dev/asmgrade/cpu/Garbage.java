package dev.asmgrade.cpu;

import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.ir.Slot;

/** What undefined registers and memory hold in one run. */
public enum Garbage {
    SEEDED(-1, 0),
    COMPLEMENT(-1, -1),
    ZEROS(0, 0),

    // What an unset flag or an unset maximum is likely to be compared with, at each width.
    ONE(0, 1),
    INT_ONES(0, 0x0000000100000001L),
    BYTE_ONES(0, 0x0101010101010101L),
    MINUS_ONE(0, -1),
    LARGEST(0, 0x7f7f7f7f7f7f7f7fL),
    MOST_NEGATIVE_REAL(0, 0xfefefefefefefefeL);

    /** What each register's slot holds while it is undefined. Never changed. */
    final long[] registers = new long[Slot.RESULT];

    private final long kept;
    private final long flipped;

    Garbage(long kept, long flipped) {
        this.kept = kept;
        this.flipped = flipped;
        for (int slot = 0; slot < registers.length; slot++) {
            registers[slot] = at(slot);
        }
    }

    /** The bits for a place, such as a word's address. No seeded byte is zero, nor is its complement. */
    public long at(long place) {
        long bits = (place + 0x632be59bd9b4e019L) * 0x9e3779b97f4a7c15L;
        bits = ((bits ^ (bits >>> 29)) | 0x0202020202020202L) & ~0x0404040404040404L;
        return bits & kept ^ flipped;
    }

    /** Undefined status flags. Complements would agree on "less"; these make each condition go both ways. */
    long flags() {
        return this == SEEDED
                ? Flags.CF | Flags.SF | Flags.AF
                : this == COMPLEMENT ? Flags.ZF | Flags.PF | Flags.OF : 0;
    }
}

package dev.asmgrade.cpu;

/** What undefined registers and memory hold in one run. */
public enum Garbage {
    SEEDED,
    COMPLEMENT,
    ZEROS;

    /** The bits for a place, such as a word's address. No byte of them is zero, unless all are. */
    public long at(long place) {
        long bits = (place + 0x632be59bd9b4e019L) * 0x9e3779b97f4a7c15L;
        bits = ((bits ^ (bits >>> 29)) | 0x0202020202020202L) & ~0x0404040404040404L;
        return this == SEEDED ? bits : this == COMPLEMENT ? ~bits : 0;
    }
}

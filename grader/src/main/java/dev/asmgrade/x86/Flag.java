package dev.asmgrade.x86;

/** The flags that a program can see, with their bits in RFLAGS. */
public enum Flag {
    CF(0),
    PF(2),
    AF(4),
    ZF(6),
    SF(7),
    DF(10),
    OF(11);

    private final int bit;

    Flag(int bit) {
        this.bit = bit;
    }

    public int mask() {
        return 1 << bit;
    }
}

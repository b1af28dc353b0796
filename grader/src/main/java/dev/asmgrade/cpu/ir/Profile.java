package dev.asmgrade.cpu.ir;

/** What the interpreter saw an instruction do. The compiler bets on it, and checks each bet. */
public final class Profile {
    public static final int NO_SEGMENT = -1;
    public static final int MANY_SEGMENTS = -2;

    public long runs;

    /** How many compiled regions have held it. */
    public int compilations;

    /** The masks of undefined {@link Parts} when it last began. */
    public long undefinedGeneral;

    public long undefinedVector;

    /** The segment of memory that it accessed. */
    public int segment = NO_SEGMENT;

    /** A bit for each remainder by 8 that the address of its first access had. */
    public int remainders;

    /** Whether an access was not aligned to its size, or read undefined bytes. */
    public boolean irregular;

    /** Whether it has restored a register that was undefined. */
    public boolean restoresUndefined;

    public void accessed(int segmentNumber, long address, int size, boolean first) {
        if (segment != segmentNumber) {
            segment = segment == NO_SEGMENT ? segmentNumber : MANY_SEGMENTS;
        }
        remainders |= first ? 1 << (address & 7) : 0;
        irregular |= (address & (size - 1)) != 0;
    }
}

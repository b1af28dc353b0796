package dev.asmgrade.cpu.ir;

/** The numbers of the words that ops read and write. The general-purpose registers are 0 to 15. */
public final class Slot {
    public static final int STACK_POINTER = 4;
    public static final int FRAME_POINTER = 5;

    /** XMM0's low half; its high half and the other registers follow. */
    public static final int VECTORS = 16;

    /** The two words of the status flags. */
    public static final int RESULT = 48;

    public static final int CARRIES = 49;

    /** The other bits of RFLAGS that a program can change: DF and ID. */
    public static final int CONTROL = 50;

    public static final int THREAD_POINTER = 51;

    /** The masks of undefined {@link Parts}. */
    public static final int UNDEFINED_GENERAL = 52;

    public static final int UNDEFINED_VECTOR = 53;

    /** Not zero once something undefined has been read. */
    public static final int USED_UNDEFINED = 54;

    /** Always zero. The slots before it are the machine's state; those after it last for one instruction. */
    public static final int ZERO = 55;

    /** The condition of a branch, or the target of a computed jump. */
    public static final int NEXT = 56;

    public static final int FIRST_TEMPORARY = 57;
    public static final int COUNT = 320;

    private Slot() {}

    public static int vector(int register, int half) {
        return VECTORS + 2 * register + half;
    }
}

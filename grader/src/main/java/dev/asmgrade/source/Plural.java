package dev.asmgrade.source;

/** Counts as messages spell them. */
public final class Plural {
    private Plural() {}

    /** Such as "1 byte" or "8 bytes". */
    public static String of(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}

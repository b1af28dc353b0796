package dev.asmgrade.runtime;

/** What one run may use: steps, and bytes of heap, stack and output. */
public record Limits(long steps, long heap, long stack, long output) {
    public static final Limits DEFAULT = new Limits(10_000_000, 64L << 20, 8L << 20, 1L << 20);
}

package dev.asmgrade.cpu.jit;

/**
 * The storage that a segment has now. Code that is compiled for it needs no registers to hold it and about half the
 * checks, but is of no use once the window has moved, or in another run.
 */
public record FixedWindow(Object segment, long base, long[] words, char[] states) {}

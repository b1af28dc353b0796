package dev.asmgrade.cpu.fpu;

/** The state of the x87, and MXCSR. */
public final class Fpu {}

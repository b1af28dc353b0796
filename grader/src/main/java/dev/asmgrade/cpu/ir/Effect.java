package dev.asmgrade.cpu.ir;

import dev.asmgrade.cpu.fpu.Fpu;

/** An operation too rare or too large for an {@link Operation}. It may use the floating-point unit, and never fails. */
public interface Effect {
    long apply(Fpu fpu, long x, long y, long z);
}

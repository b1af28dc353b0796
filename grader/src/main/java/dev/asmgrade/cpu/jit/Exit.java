package dev.asmgrade.cpu.jit;

import dev.asmgrade.cpu.ir.Instruction;

/**
 * A way out of a compiled region.
 *
 * @param uncharged the steps that were taken since the fuel was last charged
 * @param bets the instruction's {@link Profile#bets} when it was compiled
 */
public record Exit(Reason reason, Instruction instruction, int uncharged, int bets) {
    public enum Reason {
        /** The fuel ran out before the instruction. */
        PAUSED,
        /** The interpreter must run the instruction. */
        MISSED,
        /** The instruction has run, and control leaves the region: to {@link Slot#NEXT}, if its target is computed. */
        LEFT,
        /** Likewise, by a branch that is taken. */
        BRANCHED
    }
}

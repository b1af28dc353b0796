/**
 * Compiles a hot region of {@link dev.asmgrade.cpu.ir.Instruction}s to one JVM method. It knows the IR, and no mnemonic.
 *
 * <p>Registers live in locals. The code bets on each instruction's {@link dev.asmgrade.cpu.ir.Profile}; when a bet
 * fails, or anything would fault, it leaves before the instruction, and the interpreter runs that. So it never reports
 * anything itself. Status flags that no instruction can read any more are not kept, which shows only after a fault or
 * at the step limit.
 */
@NullMarked
package dev.asmgrade.cpu.jit;

import org.jspecify.annotations.NullMarked;

/**
 * The intermediate representation. An {@link dev.asmgrade.cpu.ir.Instruction} is a straight list of three-address
 * {@link dev.asmgrade.cpu.ir.Op}s on numbered 64-bit {@link dev.asmgrade.cpu.ir.Slot}s, and a way to go on.
 *
 * <p>One rule binds whoever builds one: whatever can fail comes before any change that could not be made twice. So a
 * fault leaves the registers as they were, and compiled code can hand any hard case to the interpreter, which simply
 * starts the instruction again.
 */
@NullMarked
package dev.asmgrade.cpu.ir;

import org.jspecify.annotations.NullMarked;

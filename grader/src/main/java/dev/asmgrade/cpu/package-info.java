/**
 * The machine: memory, registers, and an engine that runs listings' code until the runtime is needed.
 *
 * <p>Nothing undefined is zero: it holds the run's {@link dev.asmgrade.cpu.Garbage}. A plain run only notices that it
 * read something undefined; whether that mattered is settled by running again with other garbage. A run with an
 * {@link dev.asmgrade.cpu.Observer} also follows each undefined value from its origin.
 */
@NullMarked
package dev.asmgrade.cpu;

import org.jspecify.annotations.NullMarked;

/**
 * The pure functions behind the IR's operations. The interpreter and compiled code call the same ones. Every value is
 * a {@code long}, zero-extended from its width; the caller cuts a result to its width.
 */
@NullMarked
package dev.asmgrade.cpu.alu;

import org.jspecify.annotations.NullMarked;

/**
 * NASM's language, as of version 2.16 with ELF output.
 *
 * <p>The {@link dev.asmgrade.asm.nasm.Preprocessor} hands the {@link dev.asmgrade.asm.nasm.NasmParser} one finished
 * line at a time, so that {@code %if} can see the constants that earlier lines defined. NASM reads a file again until
 * its constants settle; we do so only for a file that uses one before defining it.
 */
@NullMarked
package dev.asmgrade.asm.nasm;

import org.jspecify.annotations.NullMarked;

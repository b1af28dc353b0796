/**
 * The GNU assembler's language, in AT&amp;T and Intel syntax, with what Compiler Explorer makes of it.
 *
 * <p>A file passes through the C preprocessor if it needs one, and is then cut into statements without comments.
 * {@link dev.asmgrade.asm.gas.GasParser} takes each in turn and hands it to the macros, to a family of directives, or
 * to the operand parser of the current syntax.
 */
@NullMarked
package dev.asmgrade.asm.gas;

import org.jspecify.annotations.NullMarked;

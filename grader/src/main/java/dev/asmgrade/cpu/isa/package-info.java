/**
 * What each instruction does, written once for all widths and both modes against the {@link dev.asmgrade.cpu.ir.Ir}
 * builder. Each class is a family, whose {@code translate} answers false for a mnemonic that is not its own. Flags that
 * the manual leaves undefined become undefined values.
 */
@NullMarked
package dev.asmgrade.cpu.isa;

import org.jspecify.annotations.NullMarked;

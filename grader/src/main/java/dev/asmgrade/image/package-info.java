/** A linked program as plain data: what `asm` hands to `cpu` and `runtime`. */
@NullMarked
package dev.asmgrade.image;

import org.jspecify.annotations.NullMarked;

/** Text to {@link dev.asmgrade.image.Image}: three syntaxes onto one statement model, then layout and link. */
@NullMarked
package dev.asmgrade.asm;

import org.jspecify.annotations.NullMarked;

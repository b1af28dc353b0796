/**
 * Text to {@link dev.asmgrade.image.Image}. {@link dev.asmgrade.asm.Assembler} tells which dialect a listing is in and
 * has that dialect's parser ({@code gas}, {@code nasm}) write it into the one {@code model}. {@link
 * dev.asmgrade.asm.Linker} then chooses among definitions, places the sections and fills in the addresses.
 */
@NullMarked
package dev.asmgrade.asm;

import org.jspecify.annotations.NullMarked;

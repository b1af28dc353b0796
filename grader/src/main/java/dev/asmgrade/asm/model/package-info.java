/**
 * What every dialect is translated to, and its way to {@link dev.asmgrade.asm.model.ObjectCode}.
 *
 * <p>A parser reads {@link dev.asmgrade.asm.model.Line}s and tells a {@link dev.asmgrade.asm.model.Unit} of labels,
 * data and instructions. Bytes are written at once. What has no size yet (a jump, an alignment) is a {@link
 * dev.asmgrade.asm.model.Gap} between them, and what has no value yet is a {@link dev.asmgrade.asm.model.Fixup}. Every
 * expression is a {@link dev.asmgrade.asm.model.Value}: a constant plus multiples of labels and registers. At the end,
 * layout sizes the gaps, and each fixup is either filled in or left to the linker.
 */
@NullMarked
package dev.asmgrade.asm.model;

import org.jspecify.annotations.NullMarked;

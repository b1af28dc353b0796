/**
 * Everything around the listings' own code: the heap, libc, the C++ runtime, the kernel, and the checks at the
 * boundaries between owners.
 *
 * <p>A library function is a {@link dev.asmgrade.runtime.Model}. It answers with a {@link dev.asmgrade.runtime.Step}
 * and never runs guest code itself, so recursion and exceptions that pass through it use no Java stack.
 */
@NullMarked
package dev.asmgrade.runtime;

import org.jspecify.annotations.NullMarked;

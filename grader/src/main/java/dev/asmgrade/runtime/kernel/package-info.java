/**
 * Linux as one process sees it: descriptors over in-memory files, pages, and the system calls that reach them.
 *
 * <p>A listing's own {@code syscall} and libc's wrappers and streams all go through {@link
 * dev.asmgrade.runtime.kernel.Kernel}, so each is heard by the listener and meets the injected failures. As in Linux, a
 * negative answer is an error number.
 */
@NullMarked
package dev.asmgrade.runtime.kernel;

import org.jspecify.annotations.NullMarked;

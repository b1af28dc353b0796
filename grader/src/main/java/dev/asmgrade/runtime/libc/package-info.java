/**
 * The C library, a class for each header, behaving as glibc does in the C locale.
 *
 * <p>Each class has a {@code find} that switches on a name, so a program pays only for the functions that it links.
 * Text is held in Java strings with one char for each byte. A fortified {@code _chk} spelling does what the plain
 * function does, since our own checks are stricter than its bound.
 */
@NullMarked
package dev.asmgrade.runtime.libc;

import org.jspecify.annotations.NullMarked;

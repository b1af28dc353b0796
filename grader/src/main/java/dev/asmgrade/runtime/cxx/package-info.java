/**
 * The C++ runtime of the Itanium ABI, and the part of libstdc++ that is not in its headers.
 *
 * <p>A function is found by its demangled name, as {@link dev.asmgrade.runtime.cxx.CxxName} shortens it, so one model
 * serves the manglings of both targets, and its parameters give its C prototype. Every object has its real layout,
 * because an optimising compiler inlines the members that reach into it.
 */
@NullMarked
package dev.asmgrade.runtime.cxx;

import org.jspecify.annotations.NullMarked;

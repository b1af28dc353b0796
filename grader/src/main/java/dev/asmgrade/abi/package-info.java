/** C types and their layouts, the two System V calling conventions, and Itanium C++ names. */
@NullMarked
package dev.asmgrade.abi;

import org.jspecify.annotations.NullMarked;

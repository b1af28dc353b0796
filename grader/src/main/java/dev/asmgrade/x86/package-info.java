/** Registers, instruction forms, encoding and decoding. iced-x86's untyped API ends here. */
@NullMarked
package dev.asmgrade.x86;

import org.jspecify.annotations.NullMarked;

/** Turns machine code into typed instructions, so that the emulator never sees iced-x86's numbers. */
@NullMarked
package dev.asmgrade.x86.decode;

import org.jspecify.annotations.NullMarked;

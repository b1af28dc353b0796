package dev.asmgrade.cpu.jit;

import dev.asmgrade.cpu.ir.Instruction;

/** A way into a compiled region, with the {@link Parts} that must be defined there. */
public record Entry(Instruction instruction, long general, long vector) {}

package dev.asmgrade.exercise;

import dev.asmgrade.abi.CType;
import dev.asmgrade.x86.Flag;
import dev.asmgrade.x86.Register;

/** A place in the machine, with the value that is given or expected there. */
public sealed interface Slot {
    Value value();

    record InRegister(Register register, Value value) implements Slot {}

    record InFlag(Flag flag, Value value) implements Slot {}

    record InGlobal(String name, CType type, Value value) implements Slot {}

    /** The memory at {@code $name+offset}; an argument's is at its own name. */
    record At(String label, String name, long offset, Value value) implements Slot {}
}

package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Block;
import dev.asmgrade.runtime.Machine;
import java.util.OptionalLong;

/** What the ABI keeps in the header of a thrown object. We keep it outside the machine, and guard its place. */
final class ExceptionObject {
    private static final int HEADER_BYTES = 16;

    final Block block;
    long type;
    long destructor;
    /** The student's instruction that the latest throw came out of. */
    long site;
    /** What {@code __cxa_begin_catch} returns: a base subobject, or the value of a thrown pointer. */
    long caughtAddress;
    /** One for each throw that is not over, and one for each {@code exception_ptr}. */
    int references;

    ExceptionObject(Block block) {
        this.block = block;
    }

    long address() {
        return block.address();
    }

    /** What a landing pad is given. As in the ABI it is not the object, which only {@code __cxa_begin_catch} reveals. */
    long handle() {
        return address() - HEADER_BYTES;
    }

    static long addressOf(long handle) {
        return handle + HEADER_BYTES;
    }

    /** The address that a handler of a type is given, if it catches this; type 0 is {@code catch (...)}. */
    OptionalLong caughtAs(Machine machine, long handlerType) {
        return new Types(machine).catches(handlerType, type, address());
    }

    String describe(Machine machine) {
        Types types = new Types(machine);
        String what = StdExceptions.messageOf(machine, this);
        return "an exception of type `" + types.readableName(type) + "`"
                + (what.isEmpty() ? "" : " (\"" + what + "\")");
    }
}

package dev.asmgrade.runtime.cxx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.asmgrade.abi.Demangler;
import dev.asmgrade.image.Symbol;
import dev.asmgrade.runtime.Global;
import dev.asmgrade.runtime.LibraryData;
import dev.asmgrade.runtime.Machine;
import java.util.List;

/** The object that a case has a support function throw, when its type is not a standard exception. */
final class InjectedException {
    /** We do not know the type's size, so the object is zeros enough for any likely one. */
    private static final int OBJECT_BYTES = 128;

    private InjectedException() {}

    static ExceptionObject make(Machine machine, CxxState state, String typeName) {
        LibraryData data = machine.libraryState().data();
        int word = machine.arch().wordSize();
        ExceptionObject exception = state.allocate(OBJECT_BYTES);
        machine.cpu().memory().fill(exception.address(), OBJECT_BYTES, (byte) 0);
        Global builtin = FundamentalType.named(typeName);
        exception.type = builtin != null ? data.addressOf(builtin) : symbol(machine, "typeinfo for " + typeName);
        if (exception.type == 0) {
            exception.type = invent(machine, typeName);
            return exception;
        }
        long vtable = symbol(machine, "vtable for " + typeName);
        if (vtable != 0) {
            data.writeWords(exception.address(), vtable + 2L * word);
        }
        List<String> bases = new Types(machine).publicNames(exception.type);
        if (bases.contains("std::logic_error") || bases.contains("std::runtime_error")) {
            data.writeWords(exception.address() + word, data.addressOf(StdExceptions.Text.INJECTED));
        }
        return exception;
    }

    private static long symbol(Machine machine, String readable) {
        for (Symbol symbol : machine.program().image().symbols()) {
            if (symbol.name().equals(readable)
                    || (symbol.name().startsWith("_ZT")
                            && Demangler.demangle(symbol.name()).equals(readable))) {
                return symbol.address();
            }
        }
        return 0;
    }

    /** A class with no bases, which only {@code catch (...)} catches. */
    private static long invent(Machine machine, String typeName) {
        LibraryData data = machine.libraryState().data();
        int word = machine.arch().wordSize();
        String bytes = new String(typeName.getBytes(UTF_8), ISO_8859_1);
        String mangled = bytes.length() + bytes;
        long typeInfo = machine.heap()
                .allocateForLibrary(2L * word + mangled.length() + 1)
                .address();
        data.writeWords(typeInfo, StdType.CLASS_TYPE_INFO.addressPoint(data), typeInfo + 2L * word);
        data.writeString(typeInfo + 2L * word, mangled);
        return typeInfo;
    }
}

package dev.asmgrade.runtime.cxx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.asmgrade.abi.Demangler;
import dev.asmgrade.cpu.Memory;
import dev.asmgrade.runtime.Machine;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** Reads {@code type_info} objects, to match handlers and to cast. */
final class Types {
    private static final int MAX_DEPTH = 128;
    private static final int LONGEST_NAME = 4096;
    private static final int VIRTUAL_BASE = 1;
    private static final int PUBLIC_BASE = 2;
    private static final int CONST = 1;
    private static final int QUALIFIERS = 7;

    /** An object or one of its bases, reached by one path. */
    private record Subobject(long type, long address, boolean isPublic) {}

    private final Machine machine;
    private final Memory memory;
    private final int word;

    Types(Machine machine) {
        this.machine = machine;
        this.memory = machine.cpu().memory();
        this.word = machine.arch().wordSize();
    }

    private long field(long address, int index) {
        return memory.read(address + (long) index * word, word);
    }

    private long signedField(long address, int index) {
        return word == 8 ? field(address, index) : (int) field(address, index);
    }

    private boolean is(long type, StdType kind) {
        return kind.isAddressPoint(field(type, 0), machine.arch());
    }

    private String name(long type) {
        long text = field(type, 1);
        int length = (int) memory.indexOf(text, (byte) 0, LONGEST_NAME);
        machine.charge(1 + length / 32);
        return new String(memory.readBytes(text, length), UTF_8);
    }

    String readableName(long type) {
        String name = name(type);
        String readable = Demangler.demangle("_ZTS" + (name.startsWith("*") ? name.substring(1) : name));
        return readable.startsWith("_Z") ? name : readable.substring("typeinfo name for ".length());
    }

    /** Types are the same by name, unless a star says that the type is local to one listing. */
    boolean same(long a, long b) {
        if (field(a, 1) == field(b, 1)) {
            return true;
        }
        String name = name(a);
        return !name.startsWith("*") && name.equals(name(b));
    }

    /** The name of a type, then those of its public bases. */
    List<String> publicNames(long type) {
        Set<String> names = new LinkedHashSet<>();
        for (Subobject part : subobjects(type, 0)) {
            if (part.isPublic()) {
                names.add(readableName(part.type()));
            }
        }
        return List.copyOf(names);
    }

    /** With a null object, the addresses are all null. */
    private List<Subobject> subobjects(long type, long object) {
        List<Subobject> parts = new ArrayList<>();
        collect(new Subobject(type, object, true), parts, 0);
        return parts;
    }

    private void collect(Subobject part, List<Subobject> parts, int depth) {
        machine.charge(2);
        if (depth > MAX_DEPTH || parts.size() > MAX_DEPTH * MAX_DEPTH) {
            throw machine.libraryState().unsupported("a class hierarchy this large");
        }
        parts.add(part);
        long type = part.type();
        if (is(type, StdType.SINGLE_BASE_TYPE_INFO)) {
            collect(new Subobject(field(type, 2), part.address(), part.isPublic()), parts, depth + 1);
        } else if (is(type, StdType.MANY_BASES_TYPE_INFO)) {
            long bases = type + 2L * word + 8;
            long count = memory.read(bases - 4, 4);
            for (int i = 0; i < count; i++) {
                long flags = signedField(bases, 2 * i + 1);
                long offset = flags >> 8;
                if (part.address() != 0 && (flags & VIRTUAL_BASE) != 0) {
                    offset = signedField(field(part.address(), 0) + offset, 0);
                }
                long address = part.address() == 0 ? 0 : part.address() + offset;
                boolean isPublic = part.isPublic() && (flags & PUBLIC_BASE) != 0;
                collect(new Subobject(field(bases, 2 * i), address, isPublic), parts, depth + 1);
            }
        }
    }

    /** The one public base of a type that is the wanted type. */
    OptionalLong upcast(long type, long object, long wanted) {
        Subobject found = null;
        for (Subobject part : subobjects(type, object)) {
            if (same(part.type(), wanted)) {
                if (found != null && found.address() != part.address()) {
                    return OptionalLong.empty();
                }
                found = found == null || part.isPublic() ? part : found;
            }
        }
        return found != null && found.isPublic() ? OptionalLong.of(found.address()) : OptionalLong.empty();
    }

    /** What a handler is given for a thrown object, if it matches; for a pointer that is the pointer's value. */
    OptionalLong catches(long handler, long thrown, long object) {
        boolean isPointer = is(thrown, StdType.POINTER_TYPE_INFO);
        long value = isPointer ? field(object, 0) : object;
        if (handler == 0 || same(handler, thrown)) {
            return OptionalLong.of(value);
        }
        if (!is(handler, StdType.POINTER_TYPE_INFO)) {
            return upcast(thrown, object, handler);
        }
        if (!isPointer) {
            return name(thrown).equals("Dn") ? OptionalLong.of(0) : OptionalLong.empty();
        }
        long wanted = field(handler, 3);
        long target = field(thrown, 3);
        if (convertsByQualifiers(handler, thrown)
                || (keepsQualifiers(handler, thrown)
                        && name(wanted).equals("v")
                        && !is(target, StdType.FUNCTION_TYPE_INFO))) {
            return OptionalLong.of(value);
        }
        return keepsQualifiers(handler, thrown) ? upcast(target, value, wanted) : OptionalLong.empty();
    }

    private long qualifiers(long pointerType) {
        return memory.read(pointerType + 2L * word, 4) & QUALIFIERS;
    }

    private boolean keepsQualifiers(long to, long from) {
        return (qualifiers(from) & ~qualifiers(to)) == 0;
    }

    /** A qualifier may be added at any level, if all the levels above it are const. */
    private boolean convertsByQualifiers(long handler, long thrown) {
        long to = handler;
        long from = thrown;
        while (is(to, StdType.POINTER_TYPE_INFO) && is(from, StdType.POINTER_TYPE_INFO) && keepsQualifiers(to, from)) {
            machine.charge(1);
            if (same(field(to, 3), field(from, 3))) {
                return true;
            }
            if ((qualifiers(to) & CONST) == 0) {
                return false;
            }
            to = field(to, 3);
            from = field(from, 3);
        }
        return false;
    }

    /** As {@code dynamic_cast}: down to the one object that the source is a public base of, or else across. */
    long dynamicCast(long object, long source, long target) {
        // A class that we leave out, such as a stream, is reported when its type information is touched.
        field(source, 0);
        long vtable = field(object, 0);
        long whole = object + signedField(vtable, -2);
        long wholeType = field(vtable, -1);
        long found = 0;
        for (Subobject part : subobjects(wholeType, whole)) {
            if (part.address() != found && same(part.type(), target) && hasPublicBase(part, source, object)) {
                if (found != 0) {
                    return 0;
                }
                found = part.address();
            }
        }
        return found == 0 && hasPublicBase(new Subobject(wholeType, whole, true), source, object)
                ? upcast(wholeType, whole, target).orElse(0)
                : found;
    }

    private boolean hasPublicBase(Subobject derived, long type, long address) {
        for (Subobject part : subobjects(derived.type(), derived.address())) {
            if (part.isPublic() && part.address() == address && same(part.type(), type)) {
                return true;
            }
        }
        return false;
    }
}

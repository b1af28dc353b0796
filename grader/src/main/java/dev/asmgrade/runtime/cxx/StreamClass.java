package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.Definition;
import dev.asmgrade.runtime.Global;
import dev.asmgrade.runtime.LibraryData;
import dev.asmgrade.runtime.Step;
import dev.asmgrade.source.Arch;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The stream classes. An object is an {@code istream} (a vtable pointer and a count), an {@code ostream} (a vtable
 * pointer) or both, then its own buffer if it has one, then the virtual base {@code ios}. Optimised code constructs and
 * destroys one inline, so it needs the real vtables and VTTs.
 */
enum StreamClass {
    ISTREAM(Streambuf.IN),
    OSTREAM(Streambuf.OUT),
    IOSTREAM(Streambuf.IN | Streambuf.OUT),
    ISTRINGSTREAM(Streambuf.IN),
    OSTRINGSTREAM(Streambuf.OUT),
    STRINGSTREAM(Streambuf.IN | Streambuf.OUT),
    IFSTREAM(Streambuf.IN),
    OFSTREAM(Streambuf.OUT),
    FSTREAM(Streambuf.IN | Streambuf.OUT);

    /** A vtable has a part for each vtable pointer: two offsets, the type, and two destructors. */
    private static final int PART_WORDS = 5;

    private static final int ROOM = 0x90;

    /** Where the objects of the next table may begin. */
    static final int END = StdExceptions.Text.END + 9 * 2 * ROOM;

    private final int mode;
    private final String spelling = name().toLowerCase(Locale.ROOT);

    StreamClass(int mode) {
        this.mode = mode;
    }

    private static @Nullable StreamClass named(String name) {
        for (StreamClass each : values()) {
            if (each.spelling.equals(name)) {
                return each;
            }
        }
        return null;
    }

    static @Nullable Global findObject(String name) {
        StreamClass type = named(name.substring(name.lastIndexOf(' ') + 1));
        if (type == null) {
            return null;
        }
        return name.startsWith("vtable for ") ? new Vtable(type) : name.startsWith("VTT for ") ? new Vtt(type) : null;
    }

    private boolean isBoth() {
        return mode == (Streambuf.IN | Streambuf.OUT);
    }

    private boolean hasFile() {
        return compareTo(IFSTREAM) >= 0;
    }

    private boolean hasBuffer() {
        return compareTo(IOSTREAM) > 0;
    }

    private int bufferOffset(int word) {
        return word * (isBoth() ? 3 : mode == Streambuf.IN ? 2 : 1);
    }

    int iosOffset(int word) {
        return bufferOffset(word) + (hasFile() ? Filebuf.size(word) : hasBuffer() ? Stringbuf.size(word) : 0);
    }

    /** Where in an object each of its vtable pointers lies. */
    private int[] parts(int word) {
        return isBoth() ? new int[] {0, 2 * word, iosOffset(word)} : new int[] {0, iosOffset(word)};
    }

    private long addressPoint(LibraryData data, int part) {
        return data.addressOf(new Vtable(this))
                + (PART_WORDS * part + 3L) * data.machine().arch().wordSize();
    }

    /** Builds all but the buffer. */
    void construct(LibraryData data, long address, long buffer) {
        int word = data.machine().arch().wordSize();
        data.writeWords(address + word, 0);
        int[] parts = parts(word);
        for (int part = 0; part < parts.length; part++) {
            data.writeWords(address + parts[part], addressPoint(data, part));
        }
        Ios.initialise(data, address + iosOffset(word), buffer);
    }

    static @Nullable Definition find(CxxName name) {
        StreamClass type = named(name.scope());
        if (type == null) {
            return null;
        }
        int offset = type.bufferOffset(name.arch().wordSize());
        if (name.member().equals(name.scope())) {
            // The constructor of a base is given a VTT too, and serves only classes of the program's own.
            boolean isKnown = type.hasBuffer()
                    ? StreambufMembers.isConstructor(name)
                    : name.parameterList().equals("streambuf*");
            return isKnown && name.variant() == 1
                    ? Definition.of(name.method("void"), call -> type.construct(call, name))
                    : null;
        }
        if (name.member().equals("~" + name.scope())) {
            return Definition.of(name.method("void"), call -> {
                long address = call.argument(0);
                Supplier<Step> then = () -> StreambufMembers.afterDestructor(call, name, address);
                return type.hasBuffer() ? Streambuf.at(call, address + offset).destroy(then) : then.get();
            });
        }
        return switch (name.member()) {
            case "rdbuf" -> Definition.leaf(name.method("void *"), call -> call.argument(0) + offset);
            case "open" ->
                StreambufMembers.isConstructor(name)
                        ? Definition.action(name.method("void"), call -> type.open(call, name))
                        : null;
            case "close" ->
                Definition.action(
                        name.method("void"),
                        call -> Ios.of(call, call.argument(0))
                                .raise(new Filebuf(call, call.argument(0) + offset).close() ? 0 : Ios.FAIL));
            default -> StreambufMembers.findShared(name, offset);
        };
    }

    private int mode(Call call, CxxName name) {
        return StreambufMembers.mode(call, name, mode) | (isBoth() ? 0 : mode);
    }

    private Step construct(Call call, CxxName name) {
        long buffer = hasBuffer() ? call.argument(0) + bufferOffset(call.word()) : call.argument(1);
        construct(call.state().data(), call.argument(0), buffer);
        if (hasFile()) {
            Filebuf.construct(call.state().data(), buffer, 0);
            if (!name.parameters().isEmpty()) {
                open(call, name);
            }
        } else if (hasBuffer()) {
            return new Stringbuf(call, buffer)
                    .construct(StreambufMembers.text(call, name), mode(call, name), () -> Step.DONE);
        }
        return Step.DONE;
    }

    private void open(Call call, CxxName name) {
        Filebuf buffer = new Filebuf(call, call.argument(0) + bufferOffset(call.word()));
        Ios ios = Ios.of(call, call.argument(0));
        ios.clear(buffer.open(StreambufMembers.text(call, name), mode(call, name)) ? 0 : ios.state() | Ios.FAIL);
    }

    private record Vtable(StreamClass type) implements Global {
        @Override
        public int offset() {
            return StdExceptions.Text.END + 2 * ROOM * type.ordinal();
        }

        @Override
        public int size(Arch arch) {
            return 3 * PART_WORDS * arch.wordSize();
        }

        @Override
        public void fill(LibraryData data, long address) {
            int word = data.machine().arch().wordSize();
            String destructor = "std::" + type.spelling + "::~" + type.spelling + "()";
            long missing = data.function(StreambufMembers.MISSING);
            int[] parts = type.parts(word);
            for (int part = 0; part < parts.length; part++) {
                int here = parts[part];
                data.writeWords(
                        address + (long) PART_WORDS * word * part,
                        part == parts.length - 1 ? -here : type.iosOffset(word) - here,
                        -here,
                        0,
                        part == 0 ? data.function(destructor) : missing,
                        part == 0 ? data.function(destructor + " [deleting destructor]") : missing);
            }
        }
    }

    /** While a base is being constructed, nothing but the offset of {@code ios} is read, so the final vtable serves. */
    private record Vtt(StreamClass type) implements Global {
        @Override
        public int offset() {
            return new Vtable(type).offset() + ROOM;
        }

        @Override
        public int size(Arch arch) {
            return parts().length() * arch.wordSize();
        }

        /** For each entry, the part of the vtable that it points to. */
        private String parts() {
            if (type.isBoth()) {
                return type.hasBuffer() ? "0002122121" : "0021221";
            }
            return type.hasBuffer() ? "0011" : "01";
        }

        @Override
        public void fill(LibraryData data, long address) {
            data.writeWords(
                    address,
                    parts().chars()
                            .mapToLong(part -> type.addressPoint(data, part - '0'))
                            .toArray());
        }
    }
}

package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Global;
import dev.asmgrade.runtime.LibraryData;
import dev.asmgrade.runtime.libc.LibcGlobal;
import dev.asmgrade.source.Arch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The library's polymorphic classes whose vtables and type information a listing may name. */
enum StdType {
    EXCEPTION("exception", null),
    BAD_ALLOC("bad_alloc", EXCEPTION),
    BAD_ARRAY_NEW_LENGTH("bad_array_new_length", BAD_ALLOC),
    BAD_CAST("bad_cast", EXCEPTION),
    BAD_TYPEID("bad_typeid", EXCEPTION),
    BAD_EXCEPTION("bad_exception", EXCEPTION),
    BAD_FUNCTION_CALL("bad_function_call", EXCEPTION),
    BAD_WEAK_PTR("bad_weak_ptr", EXCEPTION),
    NESTED_EXCEPTION("nested_exception", null),
    FORCED_UNWIND("__cxxabiv1::__forced_unwind", null),
    LOGIC_ERROR("logic_error", EXCEPTION),
    DOMAIN_ERROR("domain_error", LOGIC_ERROR),
    INVALID_ARGUMENT("invalid_argument", LOGIC_ERROR),
    LENGTH_ERROR("length_error", LOGIC_ERROR),
    OUT_OF_RANGE("out_of_range", LOGIC_ERROR),
    RUNTIME_ERROR("runtime_error", EXCEPTION),
    RANGE_ERROR("range_error", RUNTIME_ERROR),
    OVERFLOW_ERROR("overflow_error", RUNTIME_ERROR),
    UNDERFLOW_ERROR("underflow_error", RUNTIME_ERROR),
    SYSTEM_ERROR("system_error", RUNTIME_ERROR),
    IOS_FAILURE("ios_base::failure", SYSTEM_ERROR),
    /** The first of the kinds of type information, whose vtables tell a {@code type_info} object's layout. */
    CLASS_TYPE_INFO("__cxxabiv1::__class_type_info", null),
    SINGLE_BASE_TYPE_INFO("__cxxabiv1::__si_class_type_info", CLASS_TYPE_INFO),
    MANY_BASES_TYPE_INFO("__cxxabiv1::__vmi_class_type_info", CLASS_TYPE_INFO),
    POINTER_TYPE_INFO("__cxxabiv1::__pointer_type_info", null),
    FUNDAMENTAL_TYPE_INFO("__cxxabiv1::__fundamental_type_info", null),
    ENUM_TYPE_INFO("__cxxabiv1::__enum_type_info", null),
    ARRAY_TYPE_INFO("__cxxabiv1::__array_type_info", null),
    FUNCTION_TYPE_INFO("__cxxabiv1::__function_type_info", null),
    MEMBER_POINTER_TYPE_INFO("__cxxabiv1::__pointer_to_member_type_info", null);

    /** Each class has this much of the library's data: its vtable, its type information, and what {@code what} says. */
    private static final int ROOM = 0x100;

    private static final int START = LibcGlobal.END;
    /** Where the objects of the next table may begin. */
    static final int END = START + 32 * ROOM;

    private final String name;
    private final @Nullable StdType base;

    StdType(String name, @Nullable StdType base) {
        this.name = name;
        this.base = base;
    }

    static @Nullable StdType named(String name) {
        for (StdType type : values()) {
            if (type.name.equals(name)) {
                return type;
            }
        }
        return null;
    }

    static @Nullable Global findObject(String name) {
        boolean isVtable = name.startsWith("vtable for ");
        if (!isVtable && !name.startsWith("typeinfo for ")) {
            return name.equals("nothrow") ? StdExceptions.Text.NOTHROW : null;
        }
        String subject = name.substring(name.indexOf(" for ") + " for ".length());
        StdType type = named(subject);
        if (type == null) {
            return isVtable ? null : FundamentalType.named(subject);
        }
        return isVtable ? new Vtable(type) : type.typeInfo();
    }

    boolean isException() {
        return this == EXCEPTION || (base != null && base.isException());
    }

    /** Whether an object holds a message, after its vtable pointer. */
    boolean hasMessage() {
        return messageOwner() != null;
    }

    /** Whether an {@code error_code} follows the message: a number, and a category that we leave out. */
    boolean hasCode() {
        return this == SYSTEM_ERROR || this == IOS_FAILURE;
    }

    private @Nullable StdType messageOwner() {
        return this == LOGIC_ERROR || this == RUNTIME_ERROR ? this : base == null ? null : base.messageOwner();
    }

    int objectSize(Arch arch) {
        return arch.wordSize() * (hasCode() ? 4 : hasMessage() || this == NESTED_EXCEPTION ? 2 : 1);
    }

    private String mangled() {
        if (this == IOS_FAILURE) {
            return "NSt8ios_base7failureB5cxx11E";
        }
        String simple = name.substring(name.lastIndexOf(':') + 1);
        return simple.equals(name) ? "St" + name.length() + name : "N10__cxxabiv1" + simple.length() + simple + "E";
    }

    /** The symbol of a member of a class in {@code std}. */
    String member(String suffix) {
        return "_ZN" + (this == IOS_FAILURE ? SYSTEM_ERROR : this).mangled() + suffix;
    }

    String whatSymbol() {
        return "_ZNK" + Objects.requireNonNullElse(messageOwner(), this).mangled() + "4whatEv";
    }

    Global typeInfo() {
        return new TypeInfo(this);
    }

    Global what() {
        return new What(this);
    }

    /** What an object's vtable pointer holds. */
    long addressPoint(LibraryData data) {
        return data.addressOf(new Vtable(this)) + 2L * data.machine().arch().wordSize();
    }

    /** Whether a vtable pointer is this class's, without building the vtable. */
    boolean isAddressPoint(long pointer, Arch arch) {
        return pointer == new Vtable(this).address(arch) + 2L * arch.wordSize();
    }

    private int offset(int within) {
        return START + ordinal() * ROOM + within;
    }

    private record Vtable(StdType type) implements Global {
        @Override
        public int offset() {
            return type.offset(0);
        }

        @Override
        public int size(Arch arch) {
            return 5 * arch.wordSize();
        }

        @Override
        public void fill(LibraryData data, long address) {
            long typeInfo = data.addressOf(type.typeInfo());
            if (type.ordinal() >= CLASS_TYPE_INFO.ordinal()) {
                data.writeWords(address, 0, typeInfo);
                return;
            }
            long what = type.isException() ? data.function(type.whatSymbol()) : 0;
            data.writeWords(
                    address, 0, typeInfo, data.function(type.member("D1Ev")), data.function(type.member("D0Ev")), what);
        }
    }

    private record TypeInfo(StdType type) implements Global {
        @Override
        public int offset() {
            return type.offset(0x40);
        }

        @Override
        public int size(Arch arch) {
            return 3 * arch.wordSize() + type.mangled().length() + 1;
        }

        @Override
        public void fill(LibraryData data, long address) {
            long name = address + 3L * data.machine().arch().wordSize();
            StdType base = type.base;
            StdType kind = base == null ? CLASS_TYPE_INFO : SINGLE_BASE_TYPE_INFO;
            data.writeWords(address, kind.addressPoint(data), name, base == null ? 0 : data.addressOf(base.typeInfo()));
            data.writeString(name, type.mangled());
        }
    }

    private record What(StdType type) implements Global {
        @Override
        public int offset() {
            return type.offset(0xc0);
        }

        @Override
        public int size(Arch arch) {
            return text().length() + 1;
        }

        @Override
        public void fill(LibraryData data, long address) {
            data.writeString(address, text());
        }

        private String text() {
            return (type == BAD_FUNCTION_CALL || type == BAD_WEAK_PTR ? "" : "std::") + type.name;
        }
    }
}

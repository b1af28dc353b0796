package dev.asmgrade.abi;

import dev.asmgrade.source.Arch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays fields out as the psABI and the Itanium C++ ABI do, for classes with at most one base. */
final class StructBuilder {
    private record Member(String name, CType type, int alignment) {}

    private final List<Member> members = new ArrayList<>();

    @Nullable
    Struct base;

    boolean union;
    boolean packed;
    boolean polymorphic;
    boolean hasConstructor;
    boolean hasDestructor;
    int alignment = 1;

    void add(String name, CType type, int requestedAlignment) {
        members.add(new Member(name, type, requestedAlignment));
        hasDestructor |= type instanceof Struct struct && struct.hasDestructor();
    }

    void complete(Struct struct, Arch arch) {
        List<Struct.Field> fields = new ArrayList<>();
        int offset = 0;
        if (polymorphic && (base == null || base.field(Struct.VPTR) == null)) {
            offset = arch.wordSize();
            fields.add(new Struct.Field(Struct.VPTR, new CType.Pointer(CType.VOID, offset, false), 0));
            alignment = Math.max(alignment, offset);
        }
        if (base != null && !base.fields().isEmpty()) {
            offset = CallLayout.alignUp(offset, base.alignment());
            for (Struct.Field field : base.fields()) {
                fields.add(new Struct.Field(field.name(), field.type(), offset + field.offset()));
            }
            offset += base.isPlainData() ? base.size() : base.dataSize();
            alignment = Math.max(alignment, base.alignment());
        }
        for (Member member : members) {
            int needed = Math.max(member.alignment(), packed ? 1 : member.type().alignment());
            offset = union ? 0 : CallLayout.alignUp(offset, needed);
            if (member.name().isEmpty() && member.type() instanceof Struct anonymous) {
                for (Struct.Field field : anonymous.fields()) {
                    fields.add(new Struct.Field(field.name(), field.type(), offset + field.offset()));
                }
            } else {
                fields.add(new Struct.Field(member.name(), member.type(), offset));
            }
            offset += member.type().size();
            alignment = Math.max(alignment, needed);
        }
        boolean plain = base == null && !polymorphic && !hasConstructor && !hasDestructor;
        struct.complete(fields, alignment, plain, hasDestructor || (base != null && base.hasDestructor()));
    }
}

package dev.asmgrade.asm;

import dev.asmgrade.asm.model.ObjectCode;
import dev.asmgrade.asm.model.ObjectCode.Name;
import dev.asmgrade.image.Owner;
import dev.asmgrade.image.Symbol;

/** One listing's part in one link: where its sections went, and what its symbols turned out to mean. */
final class Member {
    /** In place of a section's address: another listing's copy of its COMDAT group was kept. */
    static final long DISCARDED = -1;

    /** A symbol that a listing defines. */
    record Definition(Member member, Name name) {
        long address() {
            return name.value() + (name.section() < 0 ? 0 : member.addresses[name.section()]);
        }

        Symbol symbol() {
            return new Symbol(name.name(), address(), name.size(), name.binding(), member.owner, name.span());
        }
    }

    final ObjectFile file;
    final ObjectCode code;
    final Owner owner;
    final long[] addresses;

    Member(ObjectFile file, Owner owner) {
        this.file = file;
        this.code = file.code;
        this.owner = owner;
        this.addresses = new long[code.sections().size()];
    }

    boolean keeps(int section) {
        return section == ObjectCode.ABSOLUTE || (section >= 0 && addresses[section] != DISCARDED);
    }
}

package dev.asmgrade.runtime.cxx;

import dev.asmgrade.abi.Demangler;
import dev.asmgrade.runtime.Global;
import dev.asmgrade.runtime.LibraryData;
import dev.asmgrade.source.Arch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type information that libstdc++ holds for a type of the language.
 *
 * @param form 0 for the type, 1 for a pointer to it, 2 for a pointer to const
 */
record FundamentalType(int index, int form) implements Global {
    private static final List<String> CODES = List.of(
            "v", "b", "c", "a", "h", "s", "t", "i", "j", "l", "m", "x", "y", "f", "d", "e", "w", "n", "o", "Dn", "Ds",
            "Di", "Du");
    private static final List<String> PREFIXES = List.of("", "P", "PK");
    private static final int ROOM = 0x30;

    /** Where the objects of the next table may begin. */
    static final int END = StdType.END + 24 * 3 * ROOM;

    static @Nullable FundamentalType named(String name) {
        int form = name.endsWith(" const*") ? 2 : name.endsWith("*") ? 1 : 0;
        String target = name.substring(0, name.length() - (form == 2 ? " const*".length() : form));
        for (int index = 0; index < CODES.size(); index++) {
            if (Demangler.demangle("_ZTI" + CODES.get(index)).equals("typeinfo for " + target)) {
                return new FundamentalType(index, form);
            }
        }
        return null;
    }

    @Override
    public int offset() {
        return StdType.END + (3 * index + form) * ROOM;
    }

    @Override
    public int size(Arch arch) {
        return 4 * arch.wordSize() + 8;
    }

    @Override
    public void fill(LibraryData data, long address) {
        long name = address + 4L * data.machine().arch().wordSize();
        data.writeString(name, PREFIXES.get(form) + CODES.get(index));
        if (form == 0) {
            data.writeWords(address, StdType.FUNDAMENTAL_TYPE_INFO.addressPoint(data), name);
        } else {
            long target = data.addressOf(new FundamentalType(index, 0));
            data.writeWords(address, StdType.POINTER_TYPE_INFO.addressPoint(data), name, form - 1, target);
        }
    }
}

package dev.asmgrade.runtime;

import dev.asmgrade.image.Area;
import dev.asmgrade.source.Arch;

/** An object in the library's data. Its place is fixed, and it is filled in only when a run first needs it. */
public non-sealed interface Global extends Export {
    /** From the start of {@link Area#LIBRARY_DATA}: a multiple of 16 that no other object has. */
    int offset();

    int size(Arch arch);

    /** Writes what is not zero. */
    void fill(LibraryData data, long address);

    default long address(Arch arch) {
        return Area.LIBRARY_DATA.start(arch) + offset();
    }
}

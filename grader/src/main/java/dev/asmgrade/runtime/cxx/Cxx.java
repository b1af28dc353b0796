package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Export;
import org.jspecify.annotations.Nullable;

public final class Cxx {
    public static @Nullable Export find(CxxName n) {
        return n.name().startsWith("operator new") || n.name().startsWith("operator delete") ? New.find(n) : null;
    }

    public static @Nullable Export findUnmangled(String n) {
        return null;
    }
}

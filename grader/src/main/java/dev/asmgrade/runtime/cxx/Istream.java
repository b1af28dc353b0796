package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Definition;
import org.jspecify.annotations.Nullable;

final class Istream {
    static @Nullable Definition find(CxxName name) {
        return null;
    }
}

package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Definition;
import org.jspecify.annotations.Nullable;

final class StreamClasses {
    static @Nullable Definition find(CxxName name) {
        return null;
    }
}

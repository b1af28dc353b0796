package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Definition;
import org.jspecify.annotations.Nullable;

final class Containers {
    static @Nullable Definition find(CxxName name) {
        return null;
    }
}

package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Global;
import org.jspecify.annotations.Nullable;

final class StreamObjects {
    static @Nullable Global find(String name) {
        return null;
    }
}

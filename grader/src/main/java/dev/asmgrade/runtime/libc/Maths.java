package dev.asmgrade.runtime.libc;

import dev.asmgrade.runtime.Definition;
import org.jspecify.annotations.Nullable;

final class Maths {
    static @Nullable Definition find(String name) {
        return null;
    }
}

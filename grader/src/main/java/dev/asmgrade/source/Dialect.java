package dev.asmgrade.source;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The syntaxes that a listing may be written in. */
public enum Dialect {
    ATT,
    INTEL,
    NASM;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Optional<Dialect> byId(String id) {
        return Arrays.stream(values())
                .filter(dialect -> dialect.id().equals(id))
                .findFirst();
    }
}

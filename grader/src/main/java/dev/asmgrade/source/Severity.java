package dev.asmgrade.source;

import java.util.Locale;

/** How much a finding counts. An error fails its case. */
public enum Severity {
    ERROR,
    WARNING,
    OFF;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package dev.asmgrade.report;

import dev.asmgrade.result.Status;

/** Colour for a terminal, or none. */
public enum Style {
    PLAIN,
    COLOUR;

    public String bold(String text) {
        return paint("1", text);
    }

    public String bad(String text) {
        return paint("1;31", text);
    }

    public String good(String text) {
        return paint("32", text);
    }

    public String warning(String text) {
        return paint("1;33", text);
    }

    public String margin(String text) {
        return paint("36", text);
    }

    public String of(Status status, String text) {
        return status == Status.PASSED ? good(text) : status == Status.FAILED ? bad(text) : warning(text);
    }

    private String paint(String code, String text) {
        return this == PLAIN ? text : "\033[" + code + "m" + text + "\033[0m";
    }
}

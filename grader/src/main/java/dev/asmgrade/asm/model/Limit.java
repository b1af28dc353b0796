package dev.asmgrade.asm.model;

import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;

/** What one listing may ask for. Each bound is far above real use, and keeps a runaway file quick and small. */
public enum Limit {
    /** Lines read, counting each repetition and each line of each macro call. */
    LINES(2_000_000, "lines, with macros and repetitions expanded"),
    TEXT(64 << 20, "characters, with macros and repetitions expanded"),
    NESTING(200, "macros, repetitions and includes inside one another"),
    EXPRESSION(200, "levels or labels in one expression"),
    EVALUATION(20_000_000, "steps to work out the values of symbols"),
    /** Bytes that take up room while grading: everything but zeros at the end of a section. */
    BYTES(32 << 20, "bytes of code and data"),
    ITEMS(1_000_000, "instructions, labels and references"),
    SECTIONS(50_000, "sections"),
    /** All that is loaded, with {@code .bss}. */
    IMAGE(250 << 20, "bytes in memory");

    private final int most;
    private final String what;

    Limit(int most, String what) {
        this.most = most;
        this.what = what;
    }

    public int most() {
        return most;
    }

    public Finding finding() {
        return Finding.error(Kind.LIMIT, "the listing needs more than " + most + " " + what)
                .help("look for a count that is far too large, or for something that refers to itself");
    }

    public void check(long amount) {
        if (amount > most || amount < 0) {
            throw new Refusal(finding());
        }
    }
}

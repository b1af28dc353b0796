package dev.asmgrade.source;

import java.util.Arrays;
import java.util.Optional;

/** The two targets. */
public enum Arch {
    X86_64("x86-64", 8),
    I386("i386", 4);

    private final String id;
    private final int wordSize;

    Arch(String id, int wordSize) {
        this.id = id;
        this.wordSize = wordSize;
    }

    public String id() {
        return id;
    }

    /** Bytes in a pointer, a {@code long} and a stack slot. */
    public int wordSize() {
        return wordSize;
    }

    public int bits() {
        return wordSize * 8;
    }

    /** Cuts a value to the width of an address. */
    public long truncate(long value) {
        return wordSize == 8 ? value : value & 0xffffffffL;
    }

    public static Optional<Arch> byId(String id) {
        return Arrays.stream(values()).filter(arch -> arch.id.equals(id)).findFirst();
    }
}

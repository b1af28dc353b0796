package dev.asmgrade.cpu.isa;

import java.util.List;

/** The conditions of {@code jcc}, {@code setcc} and {@code cmovcc}. */
final class Conditions {
    static final int EQUAL = 4;
    static final int NOT_EQUAL = 5;

    private static final List<String> BY_CODE =
            List.of("o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le", "g");

    private Conditions() {}

    /** The code of the condition that follows a stem in a mnemonic, or -1. */
    static int after(String stem, String mnemonic) {
        return mnemonic.startsWith(stem) ? BY_CODE.indexOf(mnemonic.substring(stem.length())) : -1;
    }
}

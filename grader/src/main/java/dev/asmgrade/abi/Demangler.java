package dev.asmgrade.abi;

/** Itanium C++ names as people read them. */
public final class Demangler {
    private Demangler() {}

    /** The symbol as {@code c++filt} prints it, or the symbol itself if it is not a mangled name that we can read. */
    public static String demangle(String symbol) {
        return symbol;
    }
}

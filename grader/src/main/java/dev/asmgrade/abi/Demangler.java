package dev.asmgrade.abi;

import java.util.List;
import java.util.StringJoiner;

/** Itanium C++ names as people read them. */
public final class Demangler {
    private Demangler() {}

    /** The symbol as {@code c++filt} prints it, or the symbol itself if it is not a mangled name that we can read. */
    public static String demangle(String symbol) {
        int kind = symbol.length() < 5
                ? -1
                : List.of("_Znw", "_Zna", "_Zdl", "_Zda").indexOf(symbol.substring(0, 4));
        if (kind < 0) {
            return symbol;
        }
        String rest = symbol.substring(4)
                .replace("St11align_val_t", "A")
                .replace("RKSt9nothrow_t", "T")
                .replace("Pv", "V");
        StringJoiner text = new StringJoiner(
                ", ", "operator " + (kind < 2 ? "new" : "delete") + (kind % 2 == 0 ? "(" : "[]("), ")");
        for (char c : rest.toCharArray()) {
            text.add(
                    c == 'A'
                            ? "std::align_val_t"
                            : c == 'T'
                                    ? "std::nothrow_t const&"
                                    : c == 'm'
                                            ? "unsigned long"
                                            : c == 'j' ? "unsigned int" : c == 'V' || c == 'S' ? "void*" : "?");
        }
        return text.toString();
    }
}

package dev.asmgrade.asm;

import dev.asmgrade.image.Externals;
import java.util.List;

/**
 * A symbol as C++ source names it, for matching the spellings of Compiler Explorer with mangled ones.
 *
 * @param text the demangled name, without spaces, since demanglers differ in them
 * @param variant the ABI's digit for a constructor or destructor: 0 deleting, 1 complete, 2 base; or {@link #ANY}
 */
record SourceName(String text, int variant) {
    static final int ANY = -1;

    private static final List<String> VARIANTS = List.of(" [deleting ", " [complete object ", " [base object ");

    static boolean isDemangled(String symbol) {
        for (int i = 0; i < symbol.length(); i++) {
            char c = symbol.charAt(i);
            if (c == '(' || c == ' ' || c == ':' || c == '<') {
                return true;
            }
        }
        return false;
    }

    static SourceName of(String symbol, Externals library) {
        String text = symbol.startsWith("_Z") ? library.demangle(symbol) : symbol;
        int variant = ANY;
        for (int i = 0; i < VARIANTS.size(); i++) {
            int at = text.indexOf(VARIANTS.get(i));
            if (at > 0) {
                text = text.substring(0, at) + text.substring(text.indexOf(']', at) + 1);
                variant = i;
            }
        }
        // The last `C1E` or `D0Ev` is the variant; in another function's name it can only be a harmless accident.
        for (int at = 2; symbol.startsWith("_Z") && at + 2 < symbol.length(); at++) {
            int digit = symbol.charAt(at + 1) - '0';
            if ("CD".indexOf(symbol.charAt(at)) >= 0
                    && digit >= 0
                    && digit <= 2
                    && "EIB".indexOf(symbol.charAt(at + 2)) >= 0) {
                variant = digit;
            }
        }
        return new SourceName(text.replace(" ", ""), variant);
    }

    /** How well a definition of the same text serves this reference: higher is better, and 0 is not at all. */
    int fit(SourceName definition) {
        if (variant == definition.variant) {
            return 3;
        } else if (variant == 0 || definition.variant == 0) {
            return variant == ANY || definition.variant == ANY ? 1 : 0;
        }
        return definition.variant == 1 ? 3 : 2;
    }
}

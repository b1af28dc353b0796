package dev.asmgrade.image;

import java.util.List;
import java.util.OptionalLong;

/** What the linker needs to know about the library. */
public interface Externals {
    /** The address of a real libc or libstdc++ export, built or not; empty for any other name. */
    OptionalLong resolve(String symbol);

    /** Every real export, the modelled ones first. It is slow: use it only for a name that did not resolve. */
    List<String> names();

    /** The symbol as {@code c++filt} prints it. */
    String demangle(String symbol);
}

package dev.asmgrade.runtime;

import java.util.List;

/**
 * An exception in flight.
 *
 * @param types the demangled name of its type, then those of its public bases
 * @param site the student's instruction that the throw came out of
 */
public record Thrown(List<String> types, long site) {}

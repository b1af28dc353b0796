package dev.asmgrade.runtime;

import org.jspecify.annotations.Nullable;

/** Hears of what crosses the boundaries of a run. */
public interface Listener {
    Listener NONE = new Listener() {};

    /** A function is about to run its first instruction or its model. A step that is answered runs in its place. */
    default @Nullable Step entered(Machine machine, Activation activation) {
        return null;
    }

    /** It has returned, and the registers hold its result. */
    default void returned(Machine machine, Activation activation) {}

    /** An exception or a {@code longjmp} has left it. */
    default void abandoned(Machine machine, Activation activation) {}

    /** A system call is about to run, for a listing's own instruction or for the library. */
    default void systemCall(Machine machine, String name, boolean byLibrary) {}
}

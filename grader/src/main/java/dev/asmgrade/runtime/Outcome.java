package dev.asmgrade.runtime;

/** How a run ended. */
public sealed interface Outcome {
    /** The function that the harness called returned, or a fragment ran to its end. */
    record Returned() implements Outcome {}

    /** The process ended itself; {@code site} is the student's instruction that did it, or 0 after main returned. */
    record Exited(int status, long site) implements Outcome {}

    /** An exception reached the harness. */
    record Threw(Thrown exception) implements Outcome {}

    /** A finding ended the run; it is the last of the machine's findings. */
    record Halted() implements Outcome {}
}

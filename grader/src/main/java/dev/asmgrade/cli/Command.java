package dev.asmgrade.cli;

import java.util.List;

/** One verb of the command line. */
interface Command {
    /** An option; {@code value} names its argument, or is empty for a switch. */
    record Flag(String name, String value, String help) {}

    /** The operands, as the usage line shows them. */
    String operands();

    String description();

    List<Flag> flags();

    /** Gives the exit status. */
    int run(Arguments arguments, Console console);
}

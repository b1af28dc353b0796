package dev.asmgrade.abi;

/** Declarations that do not parse. */
public final class DeclarationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int line;

    DeclarationException(String message, int line) {
        super(message);
        this.line = line;
    }

    /** The line within the declarations, from 0. */
    public int line() {
        return line;
    }
}

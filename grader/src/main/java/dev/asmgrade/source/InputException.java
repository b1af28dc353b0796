package dev.asmgrade.source;

import java.io.IOException;

/** Input that cannot be used. The message names the cause, for the person who can mend it. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    /** Says in words why a file could not be read or written. */
    public static InputException of(String doing, IOException cause) {
        String reason = cause instanceof java.nio.file.NoSuchFileException
                ? "there is no such file or folder"
                : cause instanceof java.nio.file.AccessDeniedException
                        ? "permission is denied"
                        : cause instanceof java.nio.file.FileAlreadyExistsException
                                ? "a file is in the way"
                                : cause instanceof java.nio.file.FileSystemException failure
                                                && failure.getReason() != null
                                        ? failure.getReason()
                                        : String.valueOf(cause.getMessage());
        return new InputException("cannot " + doing + ": " + reason);
    }
}

package dev.asmgrade.source;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Input that cannot be used. The message names the cause, for the person who can mend it. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    /** Says in words why a file could not be read or written. */
    public static InputException of(String doing, IOException cause) {
        String reason = cause instanceof NoSuchFileException
                ? "there is no such file or folder"
                : cause instanceof AccessDeniedException
                        ? "permission is denied"
                        : cause instanceof FileAlreadyExistsException
                                ? "a file is in the way"
                                : cause instanceof FileSystemException failure && failure.getReason() != null
                                        ? failure.getReason()
                                        : String.valueOf(cause.getMessage());
        return new InputException("cannot " + doing + ": " + reason);
    }
}

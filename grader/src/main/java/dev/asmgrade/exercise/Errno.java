package dev.asmgrade.exercise;

import dev.asmgrade.abi.CType;
import java.util.LinkedHashMap;
import java.util.Map;

/** The names that an exercise may use for error numbers. */
final class Errno {
    private static final String FIRST =
            "EPERM ENOENT ESRCH EINTR EIO ENXIO E2BIG ENOEXEC EBADF ECHILD EAGAIN ENOMEM EACCES EFAULT "
                    + "ENOTBLK EBUSY EEXIST EXDEV ENODEV ENOTDIR EISDIR EINVAL ENFILE EMFILE ENOTTY ETXTBSY EFBIG ENOSPC ESPIPE "
                    + "EROFS EMLINK EPIPE EDOM ERANGE EDEADLK ENAMETOOLONG ENOLCK ENOSYS";

    private Errno() {}

    /** {@code int}, with the names as its enumerators. */
    static CType.Int type() {
        Map<String, Long> numbers = new LinkedHashMap<>();
        for (String name : FIRST.split(" ", -1)) {
            numbers.put(name, numbers.size() + 1L);
        }
        return new CType.Int("errno", 4, 4, true, numbers);
    }
}

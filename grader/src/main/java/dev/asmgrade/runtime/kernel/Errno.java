package dev.asmgrade.runtime.kernel;

/** Linux's error numbers. */
public final class Errno {
    public static final int ENOENT = 2;
    public static final int EIO = 5;
    public static final int EBADF = 9;
    public static final int ENOMEM = 12;
    public static final int EFAULT = 14;
    public static final int EEXIST = 17;
    public static final int ENODEV = 19;
    public static final int EISDIR = 21;
    public static final int EINVAL = 22;
    public static final int EMFILE = 24;
    public static final int ENOTTY = 25;
    public static final int ENOSPC = 28;
    public static final int ESPIPE = 29;
    public static final int EDOM = 33;
    public static final int ERANGE = 34;
    public static final int ENAMETOOLONG = 36;
    public static final int ENOSYS = 38;
    public static final int EOVERFLOW = 75;

    /** glibc's texts, from error 0 on. */
    private static final String MESSAGES = """
            Success|Operation not permitted|No such file or directory|No such process|Interrupted system call|\
            Input/output error|No such device or address|Argument list too long|Exec format error|\
            Bad file descriptor|No child processes|Resource temporarily unavailable|Cannot allocate memory|\
            Permission denied|Bad address|Block device required|Device or resource busy|File exists|\
            Invalid cross-device link|No such device|Not a directory|Is a directory|Invalid argument|\
            Too many open files in system|Too many open files|Inappropriate ioctl for device|Text file busy|\
            File too large|No space left on device|Illegal seek|Read-only file system|Too many links|Broken pipe|\
            Numerical argument out of domain|Numerical result out of range|Resource deadlock avoided|\
            File name too long|No locks available|Function not implemented|Directory not empty|\
            Too many levels of symbolic links""";

    private Errno() {}

    /** As {@code strerror}. */
    public static String message(int errno) {
        String[] messages = MESSAGES.split("\\|", -1);
        if (errno >= 0 && errno < messages.length) {
            return messages[errno];
        }
        return errno == EOVERFLOW ? "Value too large for defined data type" : "Unknown error " + errno;
    }
}

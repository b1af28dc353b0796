package dev.asmgrade.runtime;

import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Severity;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/**
 * All that a run is given, besides its code.
 *
 * @param argv with the program's name first
 * @param files their contents at the start, which the run never changes
 * @param failingCalls by system call, such as {@code open} or {@code read}; libc's wrappers and streams meet them too
 * @param checks the severities that differ from the default
 * @param likeLinux whether to go on as Linux does where a graded case is lenient: an exception that meets a frame without
 *     {@code .cfi} lines terminates, and a request past the heap limit fails in place of ending the run
 */
public record Environment(
        List<String> argv,
        InputStream stdin,
        OutputStream stdout,
        OutputStream stderr,
        Map<String, byte[]> files,
        Limits limits,
        Failure failingAllocations,
        Map<String, Failure> failingCalls,
        Map<Kind, Severity> checks,
        boolean likeLinux) {}

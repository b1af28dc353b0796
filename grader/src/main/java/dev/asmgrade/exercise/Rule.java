package dev.asmgrade.exercise;

import java.util.List;
import java.util.Map;

/**
 * A rule on method, judged on the run of one function and the helpers that it calls.
 *
 * @param function empty for all of the student's code
 */
public record Rule(
        String function,
        Uses forbid,
        Uses require,
        long maxSteps,
        long maxBytes,
        Map<String, Long> maxSystemCalls,
        int line) {
    /** {@code globals} is about writing to static memory. */
    public record Uses(
            List<String> instructions,
            List<String> calls,
            List<String> systemCalls,
            boolean recursion,
            boolean globals) {}
}

package dev.asmgrade.result;

import dev.asmgrade.source.Finding;
import java.math.BigDecimal;
import java.util.List;

/**
 * The verdict on one case.
 *
 * @param findings the one that explains most comes first
 * @param inputs what the case called and was given, a line each
 * @param hint the teacher's advice for this case; may be empty
 * @param awaited the earlier case that kept this one from running; may be empty
 */
public record CaseResult(
        String name,
        Status status,
        BigDecimal maxScore,
        boolean hidden,
        long steps,
        List<Finding> findings,
        List<String> inputs,
        String hint,
        String awaited) {

    /** A verdict that was reached without running the case. */
    public static CaseResult unrun(
            String name, Status status, BigDecimal maxScore, boolean hidden, List<Finding> findings) {
        return new CaseResult(name, status, maxScore, hidden, 0, findings, List.of(), "", "");
    }

    public BigDecimal score() {
        return status == Status.PASSED ? maxScore : BigDecimal.ZERO;
    }

    /** Whether the listing got as far as running in this case. */
    public boolean ran() {
        return steps > 0 || !inputs.isEmpty();
    }

    /** All that a student may see: of a hidden case, its name and its score. */
    public CaseResult forStudent() {
        return hidden ? unrun(name, status, maxScore, true, List.of()) : this;
    }
}

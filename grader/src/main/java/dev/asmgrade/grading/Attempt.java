package dev.asmgrade.grading;

import dev.asmgrade.cpu.Garbage;
import dev.asmgrade.runtime.Machine;
import dev.asmgrade.runtime.Program;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import java.util.List;

/**
 * What one run of a machine came to.
 *
 * @param suspect whether an undefined value may have made a difference
 * @param observed what it showed beyond its findings, for a run that has nothing expected of it
 * @param remarks the classic causes of wrong output that the library noticed
 */
record Attempt(
        List<Finding> findings,
        long steps,
        Garbage garbage,
        boolean suspect,
        String observed,
        List<Finding> remarks,
        Program program) {
    static List<Finding> remarksOf(Machine machine) {
        return machine.findings().stream()
                .filter(finding -> finding.kind() == Kind.MISMATCH)
                .toList();
    }

    boolean failed() {
        return Build.hasError(findings);
    }

    Attempt with(List<Finding> newFindings) {
        return new Attempt(newFindings, steps, garbage, suspect, observed, remarks, program);
    }

    /** Equal for two runs that a case cannot tell apart. */
    String digest() {
        StringBuilder digest = new StringBuilder(observed);
        for (Finding finding : findings) {
            if (finding.isError()) {
                Finding.Comparison comparison = finding.comparison();
                digest.append(finding.kind())
                        .append(finding.message())
                        .append(comparison == null ? List.of() : comparison.actual());
            }
        }
        return digest.toString();
    }
}

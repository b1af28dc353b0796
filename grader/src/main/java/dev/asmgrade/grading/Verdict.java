package dev.asmgrade.grading;

import dev.asmgrade.cpu.Garbage;
import dev.asmgrade.runtime.History;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Severity;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides one trial. A run that read nothing undefined stands as it is. One that did is run again with other garbage,
 * and stands if nothing that is asserted changes. A failure is then replayed with a history, to find the lines behind it.
 */
final class Verdict {
    /** Of a long run, only this many steps at the end are replayed slowly. */
    private static final long REPLAYED_STEPS = 300_000;

    /** A run this short, which passes with the first three kinds of garbage, is tried with the others too. */
    private static final long SHORT_STEPS = 100_000;

    /** Wild values end a run in these ways, whichever wild values they are. */
    private static final Set<Kind> WILD =
            EnumSet.of(Kind.LIMIT, Kind.BAD_ADDRESS, Kind.DIVIDE_ERROR, Kind.STACK_OVERFLOW, Kind.INVALID_FREE);

    /** These are found by comparing a place with its garbage. */
    private static final Set<Kind> OVERWRITES = EnumSet.of(Kind.CALLEE_SAVED, Kind.OUT_OF_BOUNDS);

    /** What a replay can add lines to. */
    private static final Set<Kind> EXPLAINED = EnumSet.of(
            Kind.MISMATCH,
            Kind.OUT_OF_BOUNDS,
            Kind.CALLEE_SAVED,
            Kind.CONVENTION,
            Kind.STACK_IMBALANCE,
            Kind.BAD_ADDRESS);

    interface Runs {
        Attempt run(Garbage garbage, @Nullable History history);
    }

    private final Runs runs;
    private final Severity severity;

    Verdict(Runs runs, Map<Kind, Severity> checks) {
        this.runs = runs;
        this.severity = checks.getOrDefault(Kind.UNINITIALISED, Severity.ERROR);
    }

    Attempt decide() {
        return decide(runs.run(Garbage.SEEDED, null));
    }

    Attempt decide(Attempt first) {
        if (!first.suspect()) {
            return explained(first);
        }
        List<Attempt> attempts = List.of(first, runs.run(Garbage.COMPLEMENT, null), runs.run(Garbage.ZEROS, null));
        Attempt different = null;
        for (Attempt attempt : attempts) {
            if (attempt.failed()
                    && attempt.findings().stream()
                            .anyMatch(finding ->
                                    finding.isError() && finding.kind().needsReview())) {
                return attempt;
            }
            different = different == null && !attempt.digest().equals(first.digest()) ? attempt : different;
        }
        if (different == null && severity != Severity.OFF && !first.failed() && first.steps() <= SHORT_STEPS) {
            different = EnumSet.range(Garbage.ONE, Garbage.MOST_NEGATIVE_REAL).stream()
                    .map(garbage -> runs.run(garbage, null))
                    .filter(attempt -> !attempt.digest().equals(first.digest()))
                    .findFirst()
                    .orElse(null);
        }
        if (different == attempts.get(2)
                && hasErrorAmong(first, OVERWRITES)
                && (!different.failed() || hasErrorAmong(first, Set.of(Kind.CALLEE_SAVED)))) {
            // A place that is left at zero only looks unchanged where the garbage is zero too.
            return explained(first);
        }
        if (different == null) {
            Finding cause = severity == Severity.ERROR && hasErrorAmong(first, WILD) ? cause(first, first) : null;
            return cause == null ? explained(first) : first.with(concat(cause, first.findings()));
        }
        Attempt failing = first.failed() || !different.failed() ? first : different;
        Finding cause = severity == Severity.OFF ? null : cause(failing, failing == first ? different : first);
        if (cause == null && severity == Severity.ERROR && hasErrorAmong(failing, Set.of(Kind.OUT_OF_BOUNDS))) {
            return failing;
        }
        cause = cause != null ? withClassicCause(cause, attempts.get(2)) : UndefinedValues.unlocated();
        if (severity != Severity.ERROR) {
            Attempt kindest = explained(attempts.stream()
                    .filter(attempt -> !attempt.failed())
                    .findFirst()
                    .orElse(attempts.get(2)));
            return severity == Severity.OFF ? kindest : kindest.with(concat(cause.as(severity), kindest.findings()));
        }
        // What fails with every garbage may be a mistake of its own; the rest is only a consequence.
        List<Finding> lasting = failing.findings().stream()
                .filter(finding -> !finding.isError()
                        || attempts.stream().allMatch(attempt -> hasErrorAmong(attempt, Set.of(finding.kind()))))
                .toList();
        Finding firstError =
                failing.findings().stream().filter(Finding::isError).findFirst().orElse(cause);
        boolean independent = firstError.kind() == Kind.CALL_ORDER
                && attempts.stream()
                        .allMatch(attempt -> attempt.findings().stream()
                                .anyMatch(other -> other.message().equals(firstError.message())
                                        && other.kind() == Kind.CALL_ORDER
                                        && firstError.label().equals(other.label())
                                        && other.notes().isEmpty()));
        return failing.with(
                independent
                        ? Stream.concat(lasting.stream(), Stream.of(cause)).toList()
                        : concat(UndefinedValues.withEffect(cause, firstError), lasting));
    }

    /** With zeros for garbage, a mistake takes its well-known form, such as a float given to {@code %f}. */
    private static Finding withClassicCause(Finding cause, Attempt withZeros) {
        for (Finding named : withZeros.remarks()) {
            if (Objects.equals(named.span(), cause.span())) {
                return Finding.error(Kind.UNINITIALISED, named.message())
                        .at(cause.span(), "the rest of the value was never set")
                        .help(named.help());
            }
        }
        return cause;
    }

    private static boolean hasErrorAmong(Attempt attempt, Set<Kind> kinds) {
        return attempt.findings().stream().anyMatch(finding -> finding.isError() && kinds.contains(finding.kind()));
    }

    private static List<Finding> concat(Finding first, List<Finding> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }

    private Attempt explained(Attempt attempt) {
        for (Finding finding : attempt.findings()) {
            if (EXPLAINED.contains(finding.kind()) && (finding.isError() || finding.kind() != Kind.MISMATCH)) {
                return attempt.with(runs.run(
                                attempt.garbage(), new History(Math.max(0, attempt.steps() - REPLAYED_STEPS)))
                        .findings());
            }
        }
        return attempt;
    }

    /** Finds the use of an undefined value that parts two runs: the last before their paths do, if they do. */
    private @Nullable Finding cause(Attempt failing, Attempt other) {
        long shortest = Math.min(failing.steps(), other.steps());
        boolean endless = failing.findings().stream().anyMatch(finding -> finding.kind() == Kind.LIMIT);
        History history = new History(endless || shortest < 10 * REPLAYED_STEPS ? 0 : shortest - REPLAYED_STEPS);
        runs.run(failing.garbage(), history);
        List<History.Use> uses = history.uses();
        if (uses.isEmpty()) {
            return null;
        }
        int parting = -1;
        if (other != failing && uses.size() > 1) {
            History second = new History(history.firstStep());
            runs.run(other.garbage(), second);
            parting = history.sharedPath(second);
        }
        History.Use culprit = uses.get(0);
        for (History.Use use : uses) {
            boolean better =
                    parting >= 0 ? use.position() <= parting && !use.byJudge() : use.byJudge() && !culprit.byJudge();
            culprit = better ? use : culprit;
        }
        return UndefinedValues.explain(failing.program(), culprit, history);
    }
}

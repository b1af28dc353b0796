package dev.asmgrade.result;

import dev.asmgrade.source.SourceFile;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The verdicts on one submission to one exercise.
 *
 * @param exercise the name of the exercise's folder
 * @param listings the files that were graded
 */
public record ExerciseResult(String exercise, String title, List<SourceFile> listings, List<CaseResult> cases) {
    /** Review goes before failure, since the score is not final while any case is open. */
    public Status status() {
        for (Status status : List.of(Status.MISSING, Status.REVIEW, Status.FAILED)) {
            for (CaseResult result : cases) {
                if (result.status() == status) {
                    return status;
                }
            }
        }
        return Status.PASSED;
    }

    public BigDecimal score() {
        return points(EnumSet.of(Status.PASSED));
    }

    /** Null under review, when the score is not final. */
    public @Nullable BigDecimal finalScore() {
        return status() == Status.REVIEW ? null : score();
    }

    /** The points that are still open, under review. */
    public BigDecimal pendingScore() {
        return points(EnumSet.of(Status.REVIEW));
    }

    public BigDecimal maxScore() {
        return points(EnumSet.allOf(Status.class));
    }

    private BigDecimal points(Set<Status> statuses) {
        BigDecimal sum = BigDecimal.ZERO;
        for (CaseResult result : cases) {
            sum = statuses.contains(result.status()) ? sum.add(result.maxScore()) : sum;
        }
        return sum;
    }

    public ExerciseResult forStudent() {
        return new ExerciseResult(
                exercise,
                title,
                listings,
                cases.stream().map(CaseResult::forStudent).toList());
    }
}

package dev.asmgrade.result;

import java.util.List;

/** All that one student's work came to: the gradebook's row, and the verdicts behind it in the same order. */
public record StudentResult(Row row, List<ExerciseResult> exercises) {
    /** Without anything of a hidden case but its name and score. */
    public List<ExerciseResult> forStudent() {
        return exercises.stream().map(ExerciseResult::forStudent).toList();
    }
}

package dev.asmgrade.exercise;

import dev.asmgrade.runtime.Failure;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of a fresh machine: the world that it starts in, and what is done in it, in order. */
public record Trial(
        byte[] stdin,
        List<String> argv,
        Map<String, byte[]> files,
        Failure failingAllocations,
        Map<String, Failure> failingCalls,
        @Nullable Throwing throwing,
        List<Action> actions) {

    /** Whether some of what it expects is still to be taken from the solution. */
    public boolean needsSolution() {
        for (Action action : actions) {
            if (!action.expect().likeSolution().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** A function throws an exception of a type at its Nth call, in place of running. */
    public record Throwing(String function, long call, String type) {}
}

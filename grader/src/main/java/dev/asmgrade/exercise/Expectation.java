package dev.asmgrade.exercise;

import dev.asmgrade.abi.CType;
import dev.asmgrade.runtime.Block;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What must hold when an action ends. Null means that nothing is asked.
 *
 * @param slots registers, flags and memory
 * @param changes the only arguments and globals that may have changed
 * @param files by name; one that must not exist is empty
 * @param likeSolution what is still to be filled in from a run of the solution
 */
public record Expectation(
        Calls calls,
        @Nullable Value returns,
        List<Slot> slots,
        @Nullable List<String> changes,
        @Nullable List<LiveBlock> live,
        @Nullable Value allocations,
        @Nullable Value frees,
        @Nullable Value stdout,
        @Nullable Value stderr,
        Map<String, Optional<Value>> files,
        @Nullable Value exit,
        @Nullable Value errno,
        @Nullable Value openFiles,
        @Nullable String throwsType,
        List<String> likeSolution) {

    /**
     * A block that must be left.
     *
     * @param cookie the element count that must lie just before the elements
     * @param cookieSize the bytes before the elements; 0 without a cookie
     * @param type of the block, or of its elements
     */
    public record LiveBlock(
            Value at,
            Block.@Nullable Family family,
            @Nullable Value size,
            @Nullable Value cookie,
            int cookieSize,
            CType type,
            Value value,
            String text) {}
}

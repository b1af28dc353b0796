package dev.asmgrade.result;

import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A recorded run. Each step holds the machine as it is before that step, as the changes since the one before.
 *
 * @param regions what the values of the {@code region} places refer to, by index
 * @param mistake the step that the first finding blames, or -1 when there is no finding
 */
public record Trace(
        String title,
        String caseName,
        List<String> inputs,
        List<Finding> findings,
        Arch arch,
        List<Step> steps,
        List<Region> regions,
        List<Call> calls,
        int mistake) {

    public enum Action {
        /** An instruction of a listing. */
        INSTRUCTION,
        /** A library function starts. */
        ENTER,
        /** A library function returns. */
        LEAVE,
        END
    }

    /**
     * @param number how many steps the run had taken
     * @param span the instruction, or for the library the student's call
     * @param depth how many calls are running
     * @param leftOut how many steps before this one were not recorded
     */
    public record Step(
            Action action,
            long number,
            @Nullable Span span,
            String text,
            int depth,
            long leftOut,
            List<Change> changes) {}

    /**
     * A place with its new value, which is empty when the place is gone. Registers and words are in hex, with {@code ??}
     * for an undefined byte. The places are a register's name, {@code flags}, {@code @ADDRESS} for a word of memory,
     * {@code frame N}, {@code region ADDRESS}, {@code calls} and {@code output}.
     */
    public record Change(String place, String value) {}

    /** A heap block, or a global. */
    public record Region(long address, long size, String label, boolean onHeap, boolean freed, List<Field> fields) {}

    /** @param form how to show it: signed, unsigned, char, real, pointer, text, or raw */
    public record Field(String name, int offset, int size, String form) {}

    /** @param end the step after its return; past the last step if it never returned */
    public record Call(int depth, String text, String ending, boolean inLibrary, int start, int end) {}
}

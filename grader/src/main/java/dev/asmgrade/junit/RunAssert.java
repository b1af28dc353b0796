package dev.asmgrade.junit;

import dev.asmgrade.exercise.Yaml;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractAssert;
import org.jspecify.annotations.Nullable;

/**
 * Assertions on a run. Each adds to one {@code expect} block and judges the whole again, so a {@code $name} means the
 * same all along the chain. If the run should throw or exit, say so first.
 *
 * <p>A failure is an {@link org.opentest4j.AssertionFailedError} with asmgrade's feedback, and with the expected and
 * actual values for an IDE to compare. A listing that needs review raises an {@link UnsupportedOperationException}.
 */
public final class RunAssert extends AbstractAssert<RunAssert, Run> {
    private Yaml.Mapping expect = Yaml.Mapping.EMPTY;

    RunAssert(Run run) {
        super(run, RunAssert.class);
    }

    /** It ends with no finding. Every other assertion includes this one. */
    public RunAssert runsCleanly() {
        Failures.raise(actual.expecting(expect), "the run is not as expected");
        return this;
    }

    /** The result, compared by its declared type and through pointers. */
    public RunAssert returns(@Nullable Object value) {
        return meets("returns", value);
    }

    /** A register of any width, or a flag such as {@code ZF}, at the end. */
    public RunAssert hasRegister(String name, Object value) {
        return within("registers", name, value);
    }

    /** What an argument points at, a global, or the memory at a {@code $name}. */
    public RunAssert hasMemory(String place, Object value) {
        return within("memory", place, value);
    }

    /** All the blocks that are left, each in YAML, such as {@code {at: $p, by: new, size: 8}}. Give none for an empty heap. */
    public RunAssert leavesBlocks(String... blocks) {
        return within("heap", "live", Stream.of(blocks).map(Asmgrade::yaml).toList());
    }

    /** How many blocks the listing allocated. */
    public RunAssert allocates(long blocks) {
        return within("heap", "allocations", blocks);
    }

    /** How many blocks the listing freed. */
    public RunAssert frees(long blocks) {
        return within("heap", "frees", blocks);
    }

    /** The order of the calls of the functions that are named, such as {@code operator new(8) -> $p}. */
    public RunAssert calls(String... calls) {
        return meets(
                "calls",
                Stream.concat(expect.texts("calls").stream(), Stream.of(calls)).toList());
    }

    /** All of standard output. */
    public RunAssert prints(Object text) {
        return meets("stdout", text);
    }

    /** The process ends with this status. */
    public RunAssert exitsWith(int status) {
        return meets("exit", status);
    }

    /** The call throws this type, or one derived from it. */
    public RunAssert throwsException(String type) {
        return meets("throws", type);
    }

    /** Any key of {@code expect}: {@code meets("errno", "ENOMEM")}. */
    public RunAssert meets(String key, @Nullable Object value) {
        expect = expect.with(key, JavaValues.yaml(value));
        return runsCleanly();
    }

    private RunAssert within(String key, String name, Object value) {
        return meets(key, expect.mapping(key).with(name, JavaValues.yaml(value)));
    }
}

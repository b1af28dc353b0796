package dev.asmgrade.exercise;

import dev.asmgrade.abi.CType;
import dev.asmgrade.abi.CallLayout;
import dev.asmgrade.runtime.Block;
import java.util.List;

/**
 * One call, or a run of the whole program or of a fragment.
 *
 * @param function what to call; empty for the other two
 * @param source the YAML that this was read from
 */
public record Action(
        Start start,
        String function,
        CallLayout layout,
        List<Argument> arguments,
        List<Slot> given,
        Expectation expect,
        Yaml.Mapping source) {

    public enum Start {
        CALL,
        PROGRAM,
        FRAGMENT
    }

    /** {@code capacity} is in elements, or 0 for just what the value takes. */
    public record Argument(String name, CType type, Value value, Block.Family family, long capacity) {}
}

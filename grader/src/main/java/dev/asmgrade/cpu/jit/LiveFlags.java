package dev.asmgrade.cpu.jit;

import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.ir.Flow;
import dev.asmgrade.cpu.ir.Instruction;
import dev.asmgrade.cpu.ir.Operation;
import dev.asmgrade.cpu.ir.Parts;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;

/** Finds the status flags that may still be read, by looking ahead: also into code that has never run. */
final class LiveFlags {
    private static final int FARTHEST = 120;

    private final LongFunction<Instruction> code;

    /** For each instruction that a search has reached, the flags that it looked for from there. */
    private final Map<Instruction, Integer> sought = new HashMap<>();

    LiveFlags(LongFunction<Instruction> code) {
        this.code = code;
    }

    static int read(Instruction instruction) {
        return (int) Parts.flagsIn(instruction.vectorUses);
    }

    /** Those that it is sure to overwrite. */
    static int written(Instruction instruction) {
        return instruction.has(Operation.SKIP_IF) || instruction.mayKeepFlags
                ? 0
                : (int) Parts.flagsIn(instruction.vectorDefinitions) | instruction.undefinedFlags;
    }

    /** Whether it matters which flags the instruction leaves undefined. */
    static boolean marksLiveFlags(Instruction instruction) {
        return (instruction.liveFlags & (instruction.mayKeepFlags ? Flags.STATUS : instruction.undefinedFlags)) != 0;
    }

    int after(Instruction instruction) {
        sought.clear();
        return after(instruction, Flags.STATUS);
    }

    private int after(Instruction from, int flags) {
        return switch (from.flow) {
            case NEXT -> arriving(from, from.end, flags);
            case BRANCH -> arriving(from, from.end, flags) | arriving(from, from.targetAddress, flags);
            case JUMP, CALL -> arriving(from, from.targetAddress, flags);
            default -> flags;
        };
    }

    private int arriving(Instruction from, long address, int flags) {
        Instruction to = code.apply(address);
        if (to.flow == Flow.NO_CODE || to.isBoundaryFrom(from) || sought.size() > FARTHEST) {
            return flags;
        }
        int earlier = sought.getOrDefault(to, 0);
        sought.put(to, earlier | flags);
        int open = flags & ~earlier & ~read(to) & ~written(to);
        return flags & read(to) | (open == 0 ? 0 : after(to, open));
    }
}

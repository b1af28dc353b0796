package dev.asmgrade.cpu.jit;

import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.ir.Instruction;
import org.jspecify.annotations.Nullable;

/**
 * The status flags through one block: those that are live, and those of them that must really be computed. A
 * condition that a {@link Comparison} answers needs none, unless the code may leave between the two.
 */
final class FlagPlan {
    private final int[] live;
    private final int[] kept;

    FlagPlan(Block block, @Nullable Comparison atStart) {
        int liveAtEnd = block.last().liveFlags;
        int size = block.instructions.size();
        int[] read = new int[size];
        boolean[] mayMiss = new boolean[size];
        Comparison comparison = atStart;
        MaybeUndefined parts = block.undefined;
        for (int i = 0; i < size; i++) {
            Instruction instruction = block.instructions.get(i);
            read[i] = LiveFlags.read(instruction);
            if (comparison != null && comparison.answers(instruction)) {
                // ZF stands for the result's word.
                read[i] = comparison.kind() == Comparison.Kind.RESULT ? Flags.ZF : 0;
            }
            mayMiss[i] = InstructionCompiler.mayMiss(instruction, parts);
            comparison = Comparison.after(instruction, comparison);
            parts = parts.after(instruction);
        }
        live = new int[size + 1];
        kept = new int[size + 1];
        live[size] = liveAtEnd;
        // A successor may test the result's word for any condition.
        kept[size] = liveAtEnd == 0 ? 0 : liveAtEnd | Flags.ZF;
        for (int i = size - 1; i >= 0; i--) {
            Instruction instruction = block.instructions.get(i);
            live[i] = live[i + 1] & ~LiveFlags.written(instruction) | LiveFlags.read(instruction);
            kept[i] = kept[i + 1] & ~LiveFlags.written(instruction) | read[i] | (mayMiss[i] ? live[i] : 0);
        }
    }

    int liveBefore(int index) {
        return live[index];
    }

    int keptAfter(int index) {
        return kept[index + 1];
    }
}

package dev.asmgrade.cpu.jit;

import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.ir.Instruction;
import dev.asmgrade.cpu.ir.Op;
import dev.asmgrade.cpu.ir.Operation;
import dev.asmgrade.cpu.ir.Parts;
import java.util.Collection;

/** The {@link Parts} that may be undefined at some point of a region. Only these need any code to follow them. */
record MaybeUndefined(long general, long vector) {
    static final MaybeUndefined NOTHING = new MaybeUndefined(0, 0);

    MaybeUndefined or(long moreGeneral, long moreVector) {
        return new MaybeUndefined(general | moreGeneral, vector | moreVector);
    }

    boolean covers(MaybeUndefined other) {
        return (other.general & ~general | other.vector & ~vector) == 0;
    }

    boolean mayBeUsedBy(Instruction instruction) {
        return (general & instruction.generalUses | vector & instruction.vectorUses) != 0;
    }

    /**
     * Once the instruction has begun. The code has left if it uses an undefined flag, which needs its garbage, or any other
     * undefined part for the first time.
     */
    MaybeUndefined within(Instruction instruction) {
        return instruction.profile.usesUndefined
                ? new MaybeUndefined(general, vector & ~(instruction.vectorUses & Parts.flags(Flags.STATUS)))
                : new MaybeUndefined(general & ~instruction.generalUses, vector & ~instruction.vectorUses);
    }

    MaybeUndefined after(Instruction instruction) {
        MaybeUndefined within = within(instruction);
        long restored = registers(instruction, Operation.RESTORE);
        long left = instruction.profile.restoresUndefined ? within.general | restored : within.general & ~restored;
        long flags = LiveFlags.marksLiveFlags(instruction) ? Parts.flags(instruction.undefinedFlags) : 0;
        return new MaybeUndefined(
                left & ~instruction.generalDefinitions,
                within.vector & ~instruction.vectorDefinitions | instruction.carried(within.vector) | flags);
    }

    /** All parts of the registers that an instruction saves, or restores. */
    static long registers(Instruction instruction, Operation how) {
        long parts = 0;
        for (Op op : instruction.ops) {
            if (op.operation() == how) {
                parts |= Parts.general(how == Operation.SAVE ? op.y() : op.target(), 64);
            }
        }
        return parts;
    }

    /** The parts that some instructions neither read nor change. */
    static MaybeUndefined untouchedBy(Collection<Instruction> instructions) {
        long general = 0;
        long vector = 0;
        for (Instruction each : instructions) {
            general |= each.generalUses | each.generalDefinitions;
            general |= registers(each, Operation.SAVE) | registers(each, Operation.RESTORE);
            vector |= each.vectorUses | each.vectorDefinitions | each.carried(-1);
            vector |= each.undefinedFlags != 0 || each.mayKeepFlags ? Parts.flags(Flags.STATUS) : 0;
            vector |= each.carryFrom < 0 ? 0 : Parts.touched(each.carryFrom, 0, 128);
        }
        return new MaybeUndefined(~general, ~vector);
    }
}

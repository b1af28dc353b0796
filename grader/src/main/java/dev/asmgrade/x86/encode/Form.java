package dev.asmgrade.x86.encode;

import dev.asmgrade.source.Arch;
import java.util.List;

/**
 * One row of the Intel manual's opcode tables. Sizes are in bytes, and 0 where they do not apply.
 *
 * @param prefix the mandatory prefix, numbered as VEX.pp
 * @param map the opcode map, numbered as VEX.mmmmm
 * @param group the opcode's extension in ModRM.reg
 * @param suffixSize the size that an AT&amp;T suffix names
 */
public record Form(
        int flags,
        int prefix,
        int map,
        int opcode,
        int group,
        int operandSize,
        int addressSize,
        int memorySize,
        int suffixSize,
        List<Slot> slots) {
    static final int MODE32 = 1;
    static final int MODE64 = 2;
    static final int W = 4;
    static final int VEX = 8;
    static final int L = 0x10;
    static final int FWAIT = 0x20;
    static final int LOCK = 0x40;
    static final int REP = 0x80;
    /** The operand size is that of a stack slot unless the text says otherwise. */
    static final int STACK = 0x100;
    /** Only GAS has it. */
    static final int GAS = 0x200;

    /** Where an operand goes. */
    enum Place {
        REG,
        REG_OR_MEMORY,
        RM,
        MEMORY,
        VSIB,
        OFFSET,
        OPCODE,
        VVVV,
        IS4,
        FIXED,
        IMMEDIATE,
        SIGN_EXTENDED,
        ONE,
        BRANCH,
        SOURCE,
        DESTINATION
    }

    /** What one operand may be. {@code detail} is a fixed register's number, or a field's size. */
    record Slot(Place place, Reg.Type type, int detail) {}

    boolean has(int flag) {
        return (flags & flag) != 0;
    }

    boolean existsOn(Arch arch) {
        return has(arch == Arch.X86_64 ? MODE64 : MODE32);
    }

    boolean isExchange() {
        return map == 0 && (opcode == 0x86 || opcode == 0x87);
    }

    public int operandCount() {
        return slots.size();
    }

    /** Reads nine hexadecimal numbers, then three characters for each slot, with commas between. */
    static Form parse(String text) {
        String[] parts = text.split(",");
        int[] n = new int[9];
        for (int i = 0; i < n.length; i++) {
            n[i] = Integer.parseInt(parts[i], 16);
        }
        Slot[] slots = new Slot[parts.length - n.length];
        for (int i = 0; i < slots.length; i++) {
            String slot = parts[n.length + i];
            slots[i] = new Slot(
                    Place.values()[slot.charAt(0) - 'A'],
                    Reg.Type.values()[slot.charAt(1) - 'a'],
                    slot.charAt(2) - '0');
        }
        return new Form(n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8], List.of(slots));
    }
}

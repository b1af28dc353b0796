package dev.asmgrade.cpu;

import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.ir.Parts;
import dev.asmgrade.cpu.ir.Slot;
import dev.asmgrade.source.Arch;

/**
 * Makes a set of registers undefined, with the status flags.
 *
 * @param registers bit N is the general-purpose register N, and bit 16 + N is XMM N
 * @param general their {@link Parts}
 */
record Destruction(int registers, long wordMask, long general, long vector) {
    static Destruction of(int registers, Arch arch) {
        long general = 0;
        long vector = Parts.flags(Flags.STATUS);
        for (int number = 0; number < 16; number++) {
            general |= (registers >> number & 1) * Parts.general(number, arch.bits());
            vector |= (registers >> (16 + number) & 1) * Parts.touched(number, 0, 128);
        }
        return new Destruction(registers, arch.truncate(-1), general, vector);
    }

    void apply(long[] slots, Garbage garbage) {
        long[] contents = garbage.registers;
        for (int rest = registers & 0xffff; rest != 0; rest &= rest - 1) {
            int number = Integer.numberOfTrailingZeros(rest);
            slots[number] = contents[number] & wordMask;
        }
        for (int rest = registers >>> 16; rest != 0; ) {
            int first = Integer.numberOfTrailingZeros(rest);
            int end = first + Integer.numberOfTrailingZeros(~(rest >>> first));
            System.arraycopy(contents, Slot.vector(first, 0), slots, Slot.vector(first, 0), 2 * (end - first));
            rest &= -1 << end;
        }
        slots[Slot.UNDEFINED_GENERAL] |= general;
        slots[Slot.UNDEFINED_VECTOR] |= vector;
        slots[Slot.RESULT] = Flags.resultFor(garbage.flags());
        slots[Slot.CARRIES] = Flags.carriesFor(garbage.flags());
    }
}

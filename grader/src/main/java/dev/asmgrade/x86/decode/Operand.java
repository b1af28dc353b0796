package dev.asmgrade.x86.decode;

import dev.asmgrade.x86.Register;
import org.jspecify.annotations.Nullable;

/** An operand of a decoded instruction. */
public sealed interface Operand {
    int bits();

    /** A general-purpose or XMM register. */
    record Direct(Register register) implements Operand {
        @Override
        public int bits() {
            return register.bits();
        }
    }

    /** A constant, or the target of a direct jump. */
    record Immediate(long value, int bits) implements Operand {}

    /**
     * Memory. A RIP-relative address is already absolute.
     *
     * @param threadLocal whether it is relative to the thread pointer: FS on x86-64, GS on i386
     */
    record Indirect(
            @Nullable Register base,
            @Nullable Register index,
            int scale,
            long displacement,
            boolean threadLocal,
            int addressBits,
            int bits)
            implements Operand {}

    /** ST(index). */
    record Stacked(int index) implements Operand {
        @Override
        public int bits() {
            return 80;
        }
    }
}

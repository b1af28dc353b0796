package dev.asmgrade.x86.encode;

import org.jspecify.annotations.Nullable;

/** An operand as written. A symbolic value is not known yet, so it needs a field of full width. */
public sealed interface Operand permits Reg, Operand.Immediate, Operand.Address, Operand.Target {
    /** The width in bytes; 0 when the text does not say. */
    int size();

    /** With {@code strict}, the field itself must have the given size. */
    record Immediate(long value, boolean symbolic, int size, boolean strict) implements Operand {
        public static Immediate of(long value) {
            return new Immediate(value, false, 0, false);
        }
    }

    /** A place in memory. */
    record Address(
            @Nullable Reg segment,
            @Nullable Reg base,
            @Nullable Reg index,
            int scale,
            long displacement,
            boolean symbolic,
            int size)
            implements Operand {
        public Address sized(int bytes) {
            return new Address(segment, base, index, scale, displacement, symbolic, bytes);
        }

        public boolean isAbsolute() {
            return base == null && index == null;
        }
    }

    /** Where a direct jump or call goes; the size is that of its displacement. */
    record Target(int size) implements Operand {}
}

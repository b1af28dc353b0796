package dev.asmgrade.abi;

import dev.asmgrade.source.Arch;
import java.util.Map;

/** A C type, laid out for one target. */
public sealed interface CType
        permits CType.Nothing, CType.Int, CType.Floating, CType.Pointer, CType.Array, Struct, Signature {
    CType VOID = new Nothing();

    int size();

    int alignment();

    String spelling();

    /** {@code void}. */
    record Nothing() implements CType {
        @Override
        public int size() {
            return 0;
        }

        @Override
        public int alignment() {
            return 1;
        }

        @Override
        public String spelling() {
            return "void";
        }
    }

    /** An integer, a character, a {@code bool} or an enum. */
    record Int(String spelling, int size, int alignment, boolean signed, Map<String, Long> enumerators)
            implements CType {
        public static Int of(String spelling, int size, boolean signed, Arch arch) {
            return new Int(spelling, size, Math.min(size, arch.wordSize()), signed, Map.of());
        }

        public boolean isBool() {
            return spelling.equals("bool");
        }

        /** Cuts bits to this width, and extends them as C does. */
        public long extend(long bits) {
            int unused = 64 - 8 * size;
            return signed ? bits << unused >> unused : bits << unused >>> unused;
        }
    }

    record Floating(String spelling, int size, int alignment) implements CType {
        public boolean isExtended() {
            return size > 8;
        }
    }

    /** A pointer or a reference. */
    record Pointer(CType target, int size, boolean toConst) implements CType {
        @Override
        public int alignment() {
            return size;
        }

        @Override
        public String spelling() {
            return target.spelling() + (target instanceof Pointer ? "*" : " *");
        }
    }

    record Array(CType element, int length) implements CType {
        @Override
        public int size() {
            return element.size() * length;
        }

        @Override
        public int alignment() {
            return element.alignment();
        }

        @Override
        public String spelling() {
            return element.spelling() + "[" + length + "]";
        }
    }
}

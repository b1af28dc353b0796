package dev.asmgrade.x86.encode;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.source.Arch;
import dev.asmgrade.x86.Register;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Any register that an assembler can name. AH to BH have the numbers 4 to 7, as in an encoding. */
public record Reg(String name, Type type, int number) implements Operand {
    /** The register files, each general-purpose width apart. */
    public enum Type {
        NONE(0),
        R8(1),
        R16(2),
        R32(4),
        R64(8),
        SEGMENT(2),
        ST(10),
        MM(8),
        XMM(16),
        YMM(32),
        ZMM(64),
        K(8),
        CR(8),
        DR(8),
        EIP(4),
        RIP(8);

        final int size;

        Type(int size) {
            this.size = size;
        }

        boolean isGeneral() {
            return this == R8 || this == R16 || this == R32 || this == R64;
        }
    }

    private static final Map<String, Reg> BY_NAME = table();

    /** Looks a register up in any letter case. */
    public static @Nullable Reg named(String name) {
        return name.length() > 5 ? null : BY_NAME.get(name.toLowerCase(Locale.ROOT));
    }

    /** A register that is known to exist. */
    public static Reg of(String name) {
        return requireNonNull(BY_NAME.get(name));
    }

    public static List<String> names() {
        return List.copyOf(BY_NAME.keySet());
    }

    @Override
    public int size() {
        return type.size;
    }

    public boolean isGeneral() {
        return type.isGeneral();
    }

    public boolean isVector() {
        return type == Type.XMM || type == Type.YMM || type == Type.ZMM;
    }

    public boolean isInstructionPointer() {
        return type == Type.RIP || type == Type.EIP;
    }

    public boolean isHighByte() {
        return type == Type.R8 && name.charAt(1) == 'h';
    }

    /** Whether only a REX prefix can name it. */
    public boolean needsRex() {
        return number >= 8 || (type == Type.R8 && number >= 4 && !isHighByte());
    }

    public boolean existsOn(Arch arch) {
        return arch == Arch.X86_64 || !(needsRex() || type == Type.R64 || isInstructionPointer());
    }

    /** The low part of the same general-purpose register. */
    public Reg resizedTo(int bytes) {
        return of(
                Register.general(isHighByte() ? number - 4 : number, bytes * 8).id());
    }

    private static Map<String, Reg> table() {
        Map<String, Reg> all = new LinkedHashMap<>(512);
        Type[] general = {Type.R8, Type.R16, Type.R32, Type.R64};
        for (Register register : Register.values()) {
            if (!register.isXmm()) {
                Type type = general[Integer.numberOfTrailingZeros(register.bits() / 8)];
                add(all, register.id(), type, register.number() + (register.isHighByte() ? 4 : 0));
            }
        }
        for (int i = 0; i < 6; i++) {
            add(all, "ecsdfg".charAt(i) + "s", Type.SEGMENT, i);
        }
        for (Type type : new Type[] {Type.XMM, Type.YMM, Type.ZMM, Type.ST, Type.MM, Type.K, Type.CR, Type.DR}) {
            String stem = type.name().toLowerCase(Locale.ROOT);
            for (int i = 0; i < (type.size >= 16 ? 32 : type == Type.CR ? 9 : 8); i++) {
                add(all, stem + i, type, i);
            }
        }
        add(all, "rip", Type.RIP, 5);
        add(all, "eip", Type.EIP, 5);
        return Collections.unmodifiableMap(all);
    }

    private static void add(Map<String, Reg> all, String name, Type type, int number) {
        all.put(name, new Reg(name, type, number));
    }
}

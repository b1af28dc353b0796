package dev.asmgrade.x86;

import dev.asmgrade.source.Arch;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The general-purpose and XMM registers, by their names in the Intel manual. Each group is in encoding order. */
public enum Register {
    // spotless:off
    RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
    EAX, ECX, EDX, EBX, ESP, EBP, ESI, EDI, R8D, R9D, R10D, R11D, R12D, R13D, R14D, R15D,
    AX, CX, DX, BX, SP, BP, SI, DI, R8W, R9W, R10W, R11W, R12W, R13W, R14W, R15W,
    AL, CL, DL, BL, SPL, BPL, SIL, DIL, R8B, R9B, R10B, R11B, R12B, R13B, R14B, R15B,
    AH, CH, DH, BH,
    XMM0, XMM1, XMM2, XMM3, XMM4, XMM5, XMM6, XMM7, XMM8, XMM9, XMM10, XMM11, XMM12, XMM13, XMM14, XMM15;
    // spotless:on

    private static final List<Register> ALL = List.of(values());

    private final int number = ordinal() < 68 ? ordinal() % 16 : ordinal() - 68;
    private final int bits = ordinal() >= 68 ? 128 : Math.max(8, 64 >> (ordinal() / 16));

    /** The 64-bit or XMM register's number in an encoding: 0 for RAX, EAX, AL and AH alike. */
    public int number() {
        return number;
    }

    public int bits() {
        return bits;
    }

    public boolean isXmm() {
        return ordinal() >= 68;
    }

    /** Whether this is AH, CH, DH or BH. */
    public boolean isHighByte() {
        return ordinal() >= 64 && !isXmm();
    }

    public boolean existsOn(Arch arch) {
        boolean needsRex = number() >= 8 || bits() == 64 || (bits() == 8 && !isHighByte() && number() >= 4);
        return arch == Arch.X86_64 || !needsRex;
    }

    /** The low part of the same general-purpose register. */
    public Register resizedTo(int bits) {
        return general(number(), bits);
    }

    public static Register general(int number, int bits) {
        return ALL.get(16 * (6 - Integer.numberOfTrailingZeros(bits)) + number);
    }

    public static Register xmm(int number) {
        return ALL.get(68 + number);
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Looks a register up in any letter case. */
    public static Optional<Register> byId(String id) {
        return ALL.stream()
                .filter(register -> register.name().equalsIgnoreCase(id))
                .findFirst();
    }
}

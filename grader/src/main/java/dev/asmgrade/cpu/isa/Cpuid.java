package dev.asmgrade.cpu.isa;

import dev.asmgrade.cpu.fpu.Fpu;
import dev.asmgrade.cpu.ir.Effect;

/** One register of the answer to {@code cpuid}: a fixed CPU, with just the features that are built. */
final class Cpuid implements Effect {
    private static final String VENDOR = "asmgrade x86";
    private static final String BRAND = "asmgrade emulated CPU";

    /** FPU, TSC, CX8, CMOV, CLFSH, SSE and SSE2. */
    private static final int BASIC_EDX = 1 | 1 << 4 | 1 << 8 | 1 << 15 | 1 << 19 | 1 << 25 | 1 << 26;

    /** SSE3, SSSE3, CMPXCHG16B, SSE4.1, SSE4.2, MOVBE and POPCNT. */
    private static final int BASIC_ECX = 1 | 1 << 9 | 1 << 13 | 1 << 19 | 1 << 20 | 1 << 22 | 1 << 23;

    /** BMI1 and BMI2. */
    private static final int STRUCTURED_EBX = 1 << 3 | 1 << 8;

    /** LAHF, LZCNT and PREFETCHW. */
    private static final int EXTENDED_ECX = 1 | 1 << 5 | 1 << 8;

    /** SYSCALL, RDTSCP and long mode. */
    private static final int EXTENDED_EDX = 1 << 11 | 1 << 27 | 1 << 29;

    @Override
    public long apply(Fpu fpu, long leaf, long register, long unused) {
        int brand = 16 * ((int) leaf - 0x80000002);
        int[] answer = switch ((int) leaf) {
            // In the order of the registers' numbers: EAX, ECX, EDX, EBX.
            case 0 -> new int[] {7, text(VENDOR, 8), text(VENDOR, 4), text(VENDOR, 0)};
            case 1 -> new int[] {0x600, BASIC_ECX, BASIC_EDX, 0x10800};
            case 7 -> new int[] {0, 0, 0, STRUCTURED_EBX};
            case 0x80000000 -> new int[] {0x80000004, 0, 0, 0};
            case 0x80000001 -> new int[] {0, EXTENDED_ECX, EXTENDED_EDX, 0};
            case 0x80000002, 0x80000003, 0x80000004 ->
                new int[] {text(BRAND, brand), text(BRAND, brand + 8), text(BRAND, brand + 12), text(BRAND, brand + 4)};
            default -> new int[4];
        };
        return answer[(int) register];
    }

    private static int text(String text, int from) {
        int packed = 0;
        for (int at = from; at < Math.min(from + 4, text.length()); at++) {
            packed |= text.charAt(at) << (8 * (at - from));
        }
        return packed;
    }
}

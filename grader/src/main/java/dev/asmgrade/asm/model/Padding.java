package dev.asmgrade.asm.model;

import dev.asmgrade.source.Arch;
import java.util.HexFormat;

/** The no-ops with which GNU as pads code. */
final class Padding {
    private static final String LONG_MODE = "90 6690 0f1f00 0f1f4000 0f1f440000 660f1f440000 0f1f8000000000 "
            + "0f1f840000000000 660f1f840000000000 662e0f1f840000000000 66662e0f1f840000000000";
    /** Without knowing that the processor has the long no-op, as moves esi to itself. */
    private static final String LEGACY_MODE = "90 6690 8d7600 8d742600 8d74260090 8db600000000 8db42600000000";

    private static final byte[][] LONG_NOPS = parse(LONG_MODE);
    private static final byte[][] LEGACY_NOPS = parse(LEGACY_MODE);

    private Padding() {}

    static void write(Arch arch, byte[] target, int offset, int size) {
        byte[][] nops = arch == Arch.X86_64 ? LONG_NOPS : LEGACY_NOPS;
        int at = offset;
        int end = offset + size;
        if (size / nops.length > (arch == Arch.X86_64 ? 7 : 2)) {
            boolean near = size - 2 <= Byte.MAX_VALUE;
            target[at] = (byte) (near ? 0xeb : 0xe9);
            Bytes.store(target, at + 1, size - (near ? 2 : 5), near ? 1 : 4);
            at += near ? 2 : 5;
        }
        while (at < end) {
            byte[] nop = nops[Math.min(nops.length, end - at) - 1];
            System.arraycopy(nop, 0, target, at, nop.length);
            at += nop.length;
        }
    }

    private static byte[][] parse(String list) {
        String[] words = list.split(" ");
        byte[][] nops = new byte[words.length][];
        for (int i = 0; i < words.length; i++) {
            nops[i] = HexFormat.of().parseHex(words[i]);
        }
        return nops;
    }
}

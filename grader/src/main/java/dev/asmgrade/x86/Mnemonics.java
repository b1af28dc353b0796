package dev.asmgrade.x86;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.dec.Decoder;
import dev.asmgrade.source.Arch;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What rules and messages need to know about an instruction, beyond its name. */
public final class Mnemonics {
    private static final List<String> CONDITION_ALIASES = List.of(
            "z", "e", "nz", "ne", "c", "b", "nae", "b", "nc", "ae", "nb", "ae", "na", "be", "nbe", "a", "nge", "l",
            "nl", "ge", "ng", "le", "nle", "g", "pe", "p", "po", "np");

    private Mnemonics() {}

    /** Every name in the Intel manual, in lower case. */
    public static List<String> all() {
        return Arrays.stream(Mnemonic.class.getFields())
                .map(field -> field.getName().toLowerCase(Locale.ROOT))
                .sorted()
                .toList();
    }

    /** The one name that {@link Disassembly} uses for all the spellings of an instruction. */
    public static String canonical(String name) {
        for (String family : List.of("j", "set", "cmov", "loop")) {
            int alias = name.startsWith(family) ? CONDITION_ALIASES.indexOf(name.substring(family.length())) : -1;
            if (alias >= 0 && alias % 2 == 0) {
                return family + CONDITION_ALIASES.get(alias + 1);
            }
        }
        return name.equals("sal") ? "shl" : name;
    }

    /** Where a direct jump, conditional or not, goes; 0 for any other instruction. */
    public static long jumpTarget(Arch arch, byte[] code, int offset, long address) {
        Instruction instruction = new Decoder(
                        arch.bits(), Arrays.copyOfRange(code, Math.min(offset, code.length), offset + 15), address)
                .decode();
        return instruction.getMnemonic() == Mnemonic.CALL ? 0 : instruction.getNearBranchTarget();
    }
}

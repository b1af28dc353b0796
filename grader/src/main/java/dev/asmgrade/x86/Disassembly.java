package dev.asmgrade.x86;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.fmt.FormatMnemonicOptions;
import com.github.icedland.iced.x86.fmt.StringOutput;
import com.github.icedland.iced.x86.fmt.intel.IntelFormatter;
import dev.asmgrade.source.Arch;
import java.util.Arrays;

/**
 * One instruction in words, for rules and messages.
 *
 * @param mnemonic its name in the Intel manual, in lower case, without prefixes
 * @param text the whole instruction, in Intel syntax
 */
public record Disassembly(String mnemonic, String text, int length) {
    public static Disassembly of(Arch arch, byte[] code, int offset, long address) {
        byte[] window = Arrays.copyOfRange(code, Math.min(offset, code.length), offset + 15);
        Instruction instruction = new Decoder(arch.bits(), window, address).decode();
        IntelFormatter formatter = new IntelFormatter();
        StringOutput output = new StringOutput();
        formatter.formatMnemonic(instruction, output, FormatMnemonicOptions.NO_PREFIXES);
        String mnemonic = output.toStringAndReset();
        formatter.format(instruction, output);
        return new Disassembly(mnemonic, output.toStringAndReset(), instruction.getLength());
    }
}

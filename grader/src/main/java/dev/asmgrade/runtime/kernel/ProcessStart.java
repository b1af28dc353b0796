package dev.asmgrade.runtime.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.asmgrade.cpu.Cpu;
import dev.asmgrade.runtime.Machine;
import dev.asmgrade.x86.Flag;
import dev.asmgrade.x86.Register;
import java.util.List;

/** What {@code execve} leaves for a new process. */
public final class ProcessStart {
    private static final int AT_PAGESZ = 6;

    private ProcessStart() {}

    /** Pushes the count, the arguments, an empty environment and the auxiliary vector; gives {@code argv}. */
    public static long pushArguments(Machine machine) {
        Cpu cpu = machine.cpu();
        int word = machine.arch().wordSize();
        List<String> arguments = machine.environment().argv();
        byte[] strings = (String.join("\0", arguments) + "\0").getBytes(UTF_8);
        // Linux keeps more above the strings, so that reading a word at their end is safe.
        long text = cpu.stackPointer() - 16 - strings.length;
        long[] words = new long[arguments.size() + 7];
        words[0] = arguments.size();
        long next = text;
        for (int i = 0; i < arguments.size(); i++) {
            words[1 + i] = next;
            next += arguments.get(i).getBytes(UTF_8).length + 1;
        }
        words[arguments.size() + 3] = AT_PAGESZ;
        words[arguments.size() + 4] = Pages.SIZE;
        long top = (text - (long) words.length * word) & -16;
        long size = cpu.stackPointer() - top;
        cpu.setStackPointer(top);
        cpu.memory().fill(top, size, (byte) 0);
        cpu.memory().writeBytes(text, strings);
        machine.libraryState().data().writeWords(top, words);
        return top + word;
    }

    public static void clearRegisters(Cpu cpu) {
        int bits = cpu.arch().bits();
        for (int number = 0; number < bits / 4; number++) {
            if (number != Register.RSP.number()) {
                cpu.write(Register.general(number, bits), 0);
            }
            cpu.writeXmm(Register.xmm(number), 0, 8, 0);
            cpu.writeXmm(Register.xmm(number), 1, 8, 0);
        }
        for (Flag flag : Flag.values()) {
            cpu.write(flag, false);
        }
    }
}

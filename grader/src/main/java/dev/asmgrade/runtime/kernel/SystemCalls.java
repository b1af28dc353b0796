package dev.asmgrade.runtime.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.asmgrade.cpu.Cpu;
import dev.asmgrade.cpu.Fault;
import dev.asmgrade.cpu.Stop;
import dev.asmgrade.runtime.Machine;
import dev.asmgrade.runtime.Step;
import dev.asmgrade.source.Arch;
import dev.asmgrade.x86.Flag;
import dev.asmgrade.x86.Register;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The instructions {@code syscall} and {@code int 0x80}: from a number and registers to a {@link SystemCall}. */
public final class SystemCalls {
    private static final List<Register> ARGUMENTS_64 =
            List.of(Register.RDI, Register.RSI, Register.RDX, Register.R10, Register.R8, Register.R9);
    private static final List<Register> ARGUMENTS_32 =
            List.of(Register.EBX, Register.ECX, Register.EDX, Register.ESI, Register.EDI, Register.EBP);
    private static final int MACH_O_CLASS = 0x2;
    /** The interrupt flag, and the bit that is always set. */
    private static final int FIXED_FLAGS = 0x202;

    private SystemCalls() {}

    public static Step run(Machine machine, Stop how) {
        Cpu cpu = machine.cpu();
        if (how == Stop.SYSCALL && machine.arch() == Arch.I386) {
            throw new Fault(Fault.Type.INVALID_OPCODE, 0, 0);
        }
        Arch abi = how == Stop.SYSCALL ? Arch.X86_64 : Arch.I386;
        int number = (int) cpu.read(Register.EAX);
        if (number >>> 24 == MACH_O_CLASS && (number & 0xff_ffff) < 1024) {
            throw machine.libraryState().unsupported("the macOS system call 0x" + Integer.toHexString(number));
        }
        String name = name(abi, number);
        long answer = -Errno.ENOSYS;
        if (!name.isEmpty()) {
            SystemCall call = new SystemCall(machine, abi, new InRegisters(cpu, abi), false);
            if (name.equals("exit") || name.equals("exit_group")) {
                return call.exit(name);
            }
            answer = call.run(name);
        }
        cpu.write(Register.general(0, machine.arch().bits()), answer);
        if (how == Stop.SYSCALL) {
            long flags = FIXED_FLAGS;
            for (Flag flag : Flag.values()) {
                flags |= cpu.peek(flag) ? flag.mask() : 0;
            }
            cpu.write(Register.RCX, cpu.rip());
            cpu.write(Register.R11, flags);
        }
        return Step.RESUME;
    }

    private record InRegisters(Cpu cpu, Arch abi) implements SystemCall.Arguments {
        @Override
        public long word(int index) {
            return cpu.read((abi == Arch.X86_64 ? ARGUMENTS_64 : ARGUMENTS_32).get(index));
        }

        @Override
        public int integer(int index) {
            return (int) cpu.read((abi == Arch.X86_64 ? ARGUMENTS_64 : ARGUMENTS_32)
                    .get(index)
                    .resizedTo(32));
        }
    }

    /** The name of a system call; empty for a number that Linux does not use. */
    public static String name(Arch abi, int number) {
        List<String> names = abi == Arch.X86_64 ? Names64.NAMES : Names32.NAMES;
        return number >= 0 && number < names.size() ? names.get(number) : "";
    }

    /** Whether either target has a system call of this name. */
    public static boolean exists(String name) {
        return !name.isEmpty() && (Names64.NAMES.contains(name) || Names32.NAMES.contains(name));
    }

    private static final class Names64 {
        static final List<String> NAMES = read(Arch.X86_64);
    }

    private static final class Names32 {
        static final List<String> NAMES = read(Arch.I386);
    }

    /** The resource has a line for each number. */
    private static List<String> read(Arch abi) {
        try (InputStream in = requireNonNull(SystemCalls.class.getResourceAsStream("calls-" + abi.id() + ".txt"))) {
            return List.of(
                    new String(in.readAllBytes(), ISO_8859_1).replace("\r", "").split("\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

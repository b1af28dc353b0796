package dev.asmgrade.cpu;

import dev.asmgrade.image.Image;
import dev.asmgrade.x86.Register;
import java.util.Set;

/** Runs one image's code. It keeps what it has decoded, so the runs of one submission share it, on one thread. */
public final class Engine {
    /** Which tiers run the code. Tests force each; all give the same results. */
    public enum Tier {
        ADAPTIVE,
        INTERPRETED,
        COMPILED
    }

    private final Image image;

    /** The engine stops whenever control arrives at one of {@code stops}, but not when it starts at one. */
    public Engine(Image image, Set<Long> stops, Tier tier) {
        this.image = image;
    }

    /**
     * Runs from {@link Cpu#rip()} until the runtime is needed.
     *
     * @throws Fault with the registers as they were before the instruction
     */
    public Stop run(Cpu cpu) {
        Memory memory = cpu.memory();
        while (cpu.charge(1)) {
            long at = cpu.rip();
            cpu.site = at;
            int opcode = (int) memory.read(at, 1);
            Register register = Register.general(opcode & 7, 64);
            cpu.jump(at + (opcode == 0xe8 || (opcode & ~7) == 0xb8 ? 5 : 1));
            if ((opcode & ~7) == 0xb8) {
                cpu.write(register, memory.read(at + 1, 4));
            } else if ((opcode & ~7) == 0x50) {
                push(cpu, cpu.peek(register));
            } else if ((opcode & ~7) == 0x58) {
                cpu.write(register, pop(cpu));
            } else if (opcode == 0xe8) {
                push(cpu, cpu.rip());
                cpu.jump(cpu.rip() + (int) memory.read(at + 1, 4));
                cpu.calls().push(at + 5, cpu.stackPointer(), cpu.rip());
                if (image.ownerOf(cpu.rip()) != image.ownerOf(at)) {
                    return Stop.CALLED;
                }
            } else if (opcode == 0xc3) {
                cpu.jump(pop(cpu));
                cpu.calls().truncate(cpu.calls().depth() - 1);
                return Stop.RETURNED;
            } else {
                throw new Fault(Fault.Type.UNSUPPORTED, 0, 0);
            }
        }
        return Stop.OUT_OF_STEPS;
    }

    private static void push(Cpu cpu, long value) {
        cpu.setStackPointer(cpu.stackPointer() - 8);
        cpu.memory().write(cpu.stackPointer(), 8, value);
    }

    private static long pop(Cpu cpu) {
        cpu.setStackPointer(cpu.stackPointer() + 8);
        return cpu.memory().read(cpu.stackPointer() - 8, 8);
    }
}

package dev.asmgrade.cpu.isa;

import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.ir.Flow;
import dev.asmgrade.cpu.ir.Ir;
import dev.asmgrade.cpu.ir.Operation;
import dev.asmgrade.cpu.ir.Trap;
import dev.asmgrade.cpu.ir.Value;
import dev.asmgrade.source.Arch;
import dev.asmgrade.x86.Register;
import dev.asmgrade.x86.decode.Decoded;

/** The flags register, system calls, traps, hints, and what a program can ask about its CPU. */
final class SystemInstructions {
    private static final int DF = 1 << 10;

    /** A program finds out that it has {@code cpuid} by changing this flag. */
    private static final int ID = 1 << 21;

    private static final int TRAP_AND_ALIGNMENT_CHECK = 1 << 8 | 1 << 18;

    /** Bit 1, and the interrupt flag. */
    private static final int ALWAYS_SET = 0x202;

    private static final int LOW_STATUS = Flags.STATUS & 0xff;

    private SystemInstructions() {}

    static boolean translate(Ir ir, Decoded in) {
        switch (in.mnemonic()) {
            case "clc" -> ir.setCarries(Flags.CF, Value.NONE);
            case "stc" -> ir.setCarries(Flags.CF, Value.of(1, 1));
            case "cmc" -> ir.setCarries(Flags.CF, ir.not(ir.carry()));
            case "cld" -> ir.setControlFlags(ir.and(ir.controlFlags(), ~DF));
            case "std" -> ir.setControlFlags(ir.or(ir.controlFlags(), Value.of(DF, 64)));
            case "lahf" -> ir.write(Register.AH, ir.or(ir.readFlags(LOW_STATUS), Value.of(2, 8)));
            case "sahf" -> ir.writeFlags(LOW_STATUS, ir.read(Register.AH));
            case "pushf" -> pushFlags(ir, 16);
            case "pushfd", "pushfq" -> pushFlags(ir, ir.arch().bits());
            case "popf" -> popFlags(ir, 16);
            case "popfd", "popfq" -> popFlags(ir, ir.arch().bits());
            case "syscall" -> systemCall(ir);
            case "int" -> interrupt(ir, in.immediate());
            case "int1", "int3" -> ir.trap(Trap.PRIVILEGED);
            case "into" -> ir.trapIf(ir.condition(0), Trap.PRIVILEGED, Value.NONE, 0);
            case "ud0", "ud1", "ud2", Decoded.INVALID -> ir.trap(Trap.INVALID_OPCODE);
            case "cpuid" -> identify(ir);
            case "rdtsc" -> readClock(ir);
            case "rdtscp" -> {
                readClock(ir);
                ir.write(Register.ECX, Value.of(0, 32));
            }
            case "pause",
                    "lfence",
                    "mfence",
                    "sfence",
                    "clflush",
                    "rdsspd",
                    "rdsspq",
                    "prefetchnta",
                    "prefetcht0",
                    "prefetcht1",
                    "prefetcht2",
                    "prefetchw" -> {}
            default -> {
                return false;
            }
        }
        return true;
    }

    private static void pushFlags(Ir ir, int bits) {
        Value flags = ir.or(ir.or(ir.readFlags(Flags.STATUS), ir.controlFlags()), Value.of(ALWAYS_SET, 64));
        MoveInstructions.push(ir, ir.resize(flags, bits));
    }

    private static void popFlags(Ir ir, int bits) {
        Value flags = ir.load(ir.stack(0), bits).widened(64);
        ir.trapIf(ir.and(flags, TRAP_AND_ALIGNMENT_CHECK), Trap.UNSUPPORTED, Value.NONE, 0);
        ir.writeFlags(flags);
        ir.setControlFlags(ir.or(ir.and(flags, DF | ID), ir.and(ir.controlFlags(), bits == 16 ? ID : 0)));
        ir.setStackPointer(ir.stack(bits / 8));
    }

    private static void systemCall(Ir ir) {
        if (ir.arch() == Arch.X86_64) {
            ir.enterKernel(Flow.SYSCALL);
        } else {
            ir.trap(Trap.INVALID_OPCODE);
        }
    }

    private static void interrupt(Ir ir, long number) {
        if (number == 0x80) {
            ir.enterKernel(Flow.INT_80);
        } else {
            ir.trap(Trap.PRIVILEGED);
        }
    }

    private static void identify(Ir ir) {
        Value leaf = ir.read(Register.EAX);
        ir.use(leaf);
        for (int number = 0; number < 4; number++) {
            ir.write(Register.general(number, 32), ir.effect(new Cpuid(), leaf, Value.of(number, 8), Value.NONE, 32));
        }
    }

    /** A cycle for each step. */
    private static void readClock(Ir ir) {
        Value clock = ir.apply(Operation.CLOCK, Value.NONE);
        ir.write(Register.EAX, ir.field(clock, 0, 32));
        ir.write(Register.EDX, ir.field(clock, 32, 32));
    }
}

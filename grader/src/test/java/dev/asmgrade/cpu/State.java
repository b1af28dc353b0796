package dev.asmgrade.cpu;

import dev.asmgrade.cpu.alu.Integers;
import dev.asmgrade.cpu.fpu.Extended;
import dev.asmgrade.cpu.fpu.Fpu;
import dev.asmgrade.image.Image;
import dev.asmgrade.image.Owner;
import dev.asmgrade.image.Section;
import dev.asmgrade.source.Arch;
import dev.asmgrade.x86.Flag;
import dev.asmgrade.x86.Register;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A CPU's state and some memory, laid out as {@code oracle.c} has it. */
record State(ByteBuffer bytes) {
    static final int SIZE = 1280;
    static final int FLAGS = 128;
    static final int RIP = 136;
    static final int SIGNAL = 144;

    /** The image of {@code fxsave}. */
    static final int CONTROL_WORD = 256;

    static final int STATUS_WORD = CONTROL_WORD + 2;
    static final int TAGS = CONTROL_WORD + 4;
    static final int MXCSR = CONTROL_WORD + 24;
    static final int STACK = CONTROL_WORD + 32;
    static final int VECTORS = CONTROL_WORD + 160;
    static final int MEMORY = 768;

    static final long ADDRESS = 0x50_0000;
    static final long MIDDLE = ADDRESS + MEMORY + 256;
    static final long INSTRUCTION = 0x60_0008;

    static final int SIGILL = 4;
    static final int SIGTRAP = 5;
    static final int SIGFPE = 8;
    static final int SIGSEGV = 11;

    /** In place of a signal: we do not run the instruction with these operands. */
    static final int UNSUPPORTED = -1;

    private static final int CODE = 160;

    /** An {@code fxsave} and an {@code int3}. */
    private static final int EPILOGUE_LENGTH = 9;

    static State of(byte[] bytes) {
        return new State(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
    }

    long register(int number) {
        return bytes.getLong(8 * number);
    }

    void setRegister(int number, long value) {
        bytes.putLong(8 * number, value);
    }

    void setCode(Form form) {
        putFloatTransfer(CODE, form.arch(), 1);
        bytes.put(CODE + 8, form.bytes());
        for (int at : new int[] {0, Form.JUMP}) {
            putFloatTransfer(CODE + 8 + form.bytes().length + at, form.arch(), 0);
            bytes.put(CODE + 16 + form.bytes().length + at, (byte) 0xcc);
        }
    }

    /** Eight bytes of {@code fxsave} (0) or {@code fxrstor} (1), with an absolute address. */
    private void putFloatTransfer(int at, Arch arch, int which) {
        bytes.putInt(at, arch == Arch.X86_64 ? 0x2504ae0f | which << 19 : 0x05ae0f90 | which << 27);
        bytes.putInt(at + 4, (int) ADDRESS + CONTROL_WORD);
    }

    /** A form alone, or with an {@code ldmxcsr} after it, which makes the emulator follow MXCSR. */
    static Image image(Form form, boolean withMxcsr) {
        byte[] code = Arrays.copyOf(form.bytes(), 64);
        if (withMxcsr) {
            System.arraycopy(new byte[] {0x0f, (byte) 0xae, 0x10}, 0, code, 48, 3);
        }
        return Snippet.image(
                form.arch(),
                new Section(".data", Owner.STUDENT, ADDRESS, SIZE, new byte[0], true, false),
                new Section(".text", Owner.STUDENT, INSTRUCTION, code.length, code, false, true));
    }

    /** The state after we run the instruction; the flags that we hold to be undefined are in the flags' high half. */
    State after(Image image, Engine engine) {
        Cpu cpu = new Cpu(image, Garbage.SEEDED, 4096, 1000, null);
        load(cpu);
        State after = of(bytes.array().clone());
        try {
            engine.run(cpu);
            after.bytes.putLong(SIGNAL, SIGTRAP).putLong(RIP, cpu.rip() + EPILOGUE_LENGTH);
        } catch (Fault fault) {
            after.bytes.putLong(SIGNAL, signalOf(fault));
        }
        after.save(cpu);
        return after;
    }

    private static int signalOf(Fault fault) {
        return switch (fault.type()) {
            case DIVIDE_BY_ZERO, QUOTIENT_TOO_LARGE -> SIGFPE;
            case INVALID_OPCODE -> SIGILL;
            case UNSUPPORTED -> UNSUPPORTED;
            default -> SIGSEGV;
        };
    }

    private void load(Cpu cpu) {
        for (int number = 0; number < 16; number++) {
            cpu.write(Register.general(number, 64), register(number));
            for (int half = 0; half < 2; half++) {
                cpu.writeXmm(Register.xmm(number), half, 8, bytes.getLong(VECTORS + 16 * number + 8 * half));
            }
        }
        for (Flag flag : Flag.values()) {
            cpu.write(flag, (bytes.getLong(FLAGS) & flag.mask()) != 0);
        }
        Fpu fpu = cpu.fpu();
        fpu.setControl(bytes.getChar(CONTROL_WORD));
        fpu.setStatus(bytes.getChar(STATUS_WORD));
        fpu.setTags(3 * (int) Integers.depositBits(~bytes.get(TAGS), 0x5555));
        fpu.sse().setMxcsr(bytes.getInt(MXCSR));
        for (int i = 0; i < 8; i++) {
            fpu.setContents(i, stacked(i));
        }
        cpu.memory().writeBytes(ADDRESS + MEMORY, Arrays.copyOfRange(bytes.array(), MEMORY, SIZE));
        cpu.jump(INSTRUCTION);
    }

    private void save(Cpu cpu) {
        for (int number = 0; number < 16; number++) {
            setRegister(number, cpu.peek(Register.general(number, 64)));
            for (int half = 0; half < 2; half++) {
                bytes.putLong(VECTORS + 16 * number + 8 * half, cpu.peekXmm(Register.xmm(number), half));
            }
        }
        long flags = 0;
        for (Flag flag : Flag.values()) {
            flags |= (cpu.peek(flag) ? flag.mask() : 0) | (cpu.isDefined(flag) ? 0 : (long) flag.mask() << 32);
        }
        Fpu fpu = cpu.fpu();
        bytes.putLong(FLAGS, flags)
                .putChar(CONTROL_WORD, (char) fpu.control())
                .putChar(STATUS_WORD, (char) fpu.status())
                .put(TAGS, (byte) Integers.extractBits(~(fpu.tags() & fpu.tags() >> 1), 0x5555))
                .putInt(MXCSR, fpu.sse().mxcsr())
                .put(MEMORY, cpu.memory().readBytes(ADDRESS + MEMORY, SIZE - MEMORY));
        for (int i = 0; i < 8; i++) {
            setExtended(STACK + 16 * i, fpu.contents(i));
        }
    }

    Extended stacked(int index) {
        return new Extended(bytes.getLong(STACK + 16 * index), bytes.getChar(STACK + 16 * index + 8));
    }

    boolean holds(int index) {
        return (bytes.get(TAGS) >> ((bytes.getChar(STATUS_WORD) >> 11) + index) % 8 & 1) != 0;
    }

    void setExtended(int at, Extended value) {
        bytes.putLong(at, value.significand()).putChar(at + 8, (char) value.signAndExponent());
    }
}

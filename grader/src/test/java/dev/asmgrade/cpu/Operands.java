package dev.asmgrade.cpu;

import com.github.icedland.iced.x86.FlowControl;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.OpKind;
import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.alu.Integers;
import dev.asmgrade.cpu.fpu.Extended;
import dev.asmgrade.x86.Flag;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded states for an instruction to start from, rich in edge cases. */
final class Operands {

    private final Random random;
    private final Form form;
    private final String mnemonic;

    Operands(Random random, Form form) {
        this.random = random;
        this.form = form;
        this.mnemonic = form.mnemonic();
    }

    /** The width of the SSE floats that the instruction takes, or 0. */
    int floatBits() {
        return form.is("p.*")
                ? 0
                : form.is("cvtt?[sp]s2.*") ? 32 : form.is(".*[sp]d|cvtt?[sp]d2.*") ? 64 : form.is(".*[sp]s") ? 32 : 0;
    }

    /** Where the explicit memory operand will be, as an offset into the state. */
    private int place(boolean aligned) {
        int size = Math.max(
                1,
                Math.min(
                        16,
                        Integer.highestOneBit(MemorySize.getSize(form.decoded().getMemorySize()))));
        return (int) (State.MIDDLE - State.ADDRESS) + (random.nextInt(32) & (aligned ? -size : -1));
    }

    State next(boolean withMxcsr, boolean aligned) {
        State state = State.of(new byte[State.SIZE]);
        ByteBuffer bytes = state.bytes();
        state.setCode(form);
        long[] pool = {integer(), integer(), integer()};
        for (int number = 0; number < 2 * form.arch().wordSize(); number++) {
            state.setRegister(
                    number, form.arch().truncate(random.nextInt(3) == 0 ? pool[random.nextInt(3)] : integer()));
        }
        bytes.putLong(State.FLAGS, 0x202 | random.nextInt() & (Flags.STATUS | Flag.DF.mask()));
        int floatBits = form.isX87() ? 0 : floatBits();
        for (int at = State.VECTORS; at < State.SIZE; at += 8) {
            boolean exists = at < State.VECTORS + 32 * form.arch().wordSize() || at >= State.MEMORY;
            bytes.putLong(
                    at,
                    !exists ? 0 : floatBits != 0 ? floats(floatBits) : random.nextInt(3) == 0 ? pool[at % 3] : lanes());
        }
        bytes.putInt(
                State.MXCSR, 0x1f80 | (withMxcsr ? random.nextInt() & (random.nextBoolean() ? 0x6000 : 0xe07f) : 0));
        bytes.putChar(State.CONTROL_WORD, (char) 0x37f);
        int place = place(aligned);
        if (form.isX87()) {
            fillX87(state, place);
        }
        constrain(state, place, aligned);
        return state;
    }

    private long integer() {
        int bits = 8 << random.nextInt(4);
        long edge = switch (random.nextInt(8)) {
            case 0 -> random.nextInt(3) - 1;
            case 1 -> (1L << (bits - 1)) - random.nextInt(2);
            case 2 -> random.nextInt(70);
            case 3 -> -random.nextInt(70);
            case 4 -> 1L << random.nextInt(64);
            case 5 -> random.nextLong() >> random.nextInt(64);
            default -> random.nextLong();
        };
        return random.nextInt(3) == 0 ? edge & Integers.mask(bits) | random.nextLong() & ~Integers.mask(bits) : edge;
    }

    private long lanes() {
        int bits = 8 << random.nextInt(4);
        boolean text = random.nextInt(4) == 0;
        long value = 0;
        for (int at = 0; at < 64; at += bits) {
            long lane = text
                    ? 'a' + random.nextInt(3)
                    : random.nextInt(4) == 0 ? (1L << (bits - 1)) - random.nextInt(2) : integer();
            value |= (lane & Integers.mask(bits)) << at;
        }
        return value;
    }

    private long floats(int bits) {
        return bits == 64 ? number(11, 52) : number(8, 23) | number(8, 23) << 32;
    }

    private long number(int exponentBits, int fractionBits) {
        return ((long) random.nextInt(2) << exponentBits | exponent(exponentBits)) << fractionBits
                | fraction() >>> -fractionBits;
    }

    private int exponent(int bits) {
        int bias = (1 << (bits - 1)) - 1;
        int[] limits = {15, 31, 63, 127, -126, -149, 1023, -1022, -1074};
        int exponent = switch (random.nextInt(12)) {
            case 0 -> 0;
            case 1 -> 2 * bias + 1;
            case 2 -> random.nextBoolean() ? 1 + random.nextInt(3) : 2 * bias - random.nextInt(3);
            case 3 -> random.nextInt(2 * bias);
            case 4 -> bias + limits[random.nextInt(limits.length)] - random.nextInt(2);
            case 5, 6 -> bias + random.nextInt(140) - 70;
            default -> bias + random.nextInt(7) - 3;
        };
        return exponent & (2 * bias + 1);
    }

    /** From the top bit down. */
    private long fraction() {
        return switch (random.nextInt(6)) {
            case 0 -> 0;
            case 1 -> -1L << random.nextInt(48);
            case 2 -> random.nextLong() << random.nextInt(64);
            case 3 -> 1L << random.nextInt(64);
            default -> random.nextLong();
        };
    }

    private Extended extended() {
        int exponent = exponent(15);
        boolean integerBit = exponent != 0 ^ random.nextInt(40) == 0;
        return new Extended(fraction() >>> 1 | (integerBit ? Long.MIN_VALUE : 0), random.nextInt(2) << 15 | exponent);
    }

    private void fillX87(State state, int place) {
        ByteBuffer bytes = state.bytes();
        int top = random.nextInt(8);
        int held = random.nextInt(10) == 0 ? random.nextInt(256) : random.nextBoolean() ? 0x7f : 0xff;
        int precision = new int[] {0, 2, 3}[random.nextInt(3)];
        bytes.putChar(State.CONTROL_WORD, (char)
                (random.nextBoolean() ? 0x37f : 0x7f | precision << 8 | random.nextInt(4) << 10));
        bytes.putChar(
                State.STATUS_WORD, (char) (top << 11 | random.nextInt() & (random.nextInt(4) == 0 ? 0x477f : 0x4700)));
        bytes.put(State.TAGS, (byte) ((held | held << 8) >> (8 - top)));
        for (int i = 0; i < 8; i++) {
            state.setExtended(State.STACK + 16 * i, i > 0 && random.nextInt(8) == 0 ? state.stacked(0) : extended());
        }
        switch (form.decoded().getMemorySize()) {
            case MemorySize.FLOAT32 -> bytes.putLong(place, floats(32));
            case MemorySize.FLOAT64 -> bytes.putLong(place, floats(64));
            case MemorySize.FLOAT80 -> state.setExtended(place, extended());
            case MemorySize.BCD -> {
                String digits = Long.toString(random.nextLong(10_000_000_000_000_000L) >> random.nextInt(60));
                state.setExtended(place, new Extended(Long.parseUnsignedLong(digits, 16), random.nextInt() & 0x8077));
            }
            default -> bytes.putLong(place, integer());
        }
    }

    /** Keeps every access inside the memory under test, and every jump on one of the two epilogues. */
    private void constrain(State state, int place, boolean aligned) {
        Instruction decoded = form.decoded();
        ByteBuffer bytes = state.bytes();
        int word = form.arch().wordSize();
        if (decoded.isStackInstruction() || mnemonic.equals("leave")) {
            state.setRegister(4, State.MIDDLE + 128 + (aligned ? word * random.nextInt(2) : random.nextInt(8)));
            state.setRegister(5, State.MIDDLE + 96);
        }
        if (decoded.isStringInstruction() || mnemonic.equals("maskmovdqu")) {
            state.setRegister(1, random.nextInt(12));
            state.setRegister(6, State.MIDDLE + (random.nextInt(48) & (aligned ? -8 : -1)));
            state.setRegister(7, State.MIDDLE + (random.nextInt(48) & (aligned ? -8 : -1)));
        }
        if (form.is("bt.?") && form.hasMemory() && decoded.getOp1Kind() == OpKind.REGISTER) {
            state.setRegister(Form.number(decoded.getOp1Register()), form.arch().truncate(random.nextInt(2000) - 1000));
        }
        if (form.is("i?div") && random.nextBoolean()) {
            state.setRegister(2, form.arch().truncate(random.nextInt(2) - 1));
        }
        if (form.is("loop.*|j.?cxz|pcmpestr.*") && random.nextBoolean()) {
            IntStream.range(0, 3)
                    .forEach(number -> state.setRegister(number, random.nextInt(mnemonic.startsWith("p") ? 18 : 3)));
        }
        int top = (int) (state.register(4) - State.ADDRESS);
        long target = decoded.getNextIP() + Form.JUMP;
        switch (mnemonic) {
            case "ret" -> bytes.putLong(top, target);
            case "popf", "popfd", "popfq" -> bytes.putLong(top, bytes.getLong(top) & ~0x4_0100);
            case "ldmxcsr" -> bytes.putInt(place, random.nextInt(1 << 16) | 0x1f80);
            case "fldcw", "fldenv", "frstor" -> bytes.put(place, (byte) (bytes.get(place) | 0x3f));
            case "cmpxchg8b", "cmpxchg16b" -> {
                int half = mnemonic.endsWith("8b") ? 4 : 8;
                bytes.putLong(place, state.register(0)).putLong(place + half, state.register(2) + random.nextInt(2));
            }
            default -> {}
        }
        if (decoded.getFlowControl() == FlowControl.INDIRECT_BRANCH
                || decoded.getFlowControl() == FlowControl.INDIRECT_CALL) {
            bytes.putLong(form.hasMemory() ? place : 8 * Form.number(decoded.getOp0Register()), target);
        }
        aim(state, place);
    }

    private void aim(State state, int place) {
        Instruction decoded = form.decoded();
        int base = Form.number(decoded.getMemoryBase());
        if (!form.hasMemory() || decoded.getMemorySize() == 0 || base < 0) {
            return;
        }
        int index = Form.number(decoded.getMemoryIndex());
        long offset = mnemonic.startsWith("xlat")
                ? state.register(0) & 0xff
                : decoded.getMemoryDisplacement64()
                        + (index < 0 ? 0 : state.register(index) * decoded.getMemoryIndexScale());
        state.setRegister(base, form.arch().truncate(State.ADDRESS + place - offset));
    }
}

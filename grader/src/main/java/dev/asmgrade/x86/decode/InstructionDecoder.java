package dev.asmgrade.x86.decode;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.dec.CodeReader;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.dec.DecoderError;
import dev.asmgrade.source.Arch;
import dev.asmgrade.x86.Register;
import dev.asmgrade.x86.decode.Operand.Direct;
import dev.asmgrade.x86.decode.Operand.Immediate;
import dev.asmgrade.x86.decode.Operand.Indirect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes one instruction at a time, on one thread. */
public final class InstructionDecoder {
    private static final int AL = com.github.icedland.iced.x86.Register.AL;
    private static final int AX = com.github.icedland.iced.x86.Register.AX;
    private static final int XMM0 = com.github.icedland.iced.x86.Register.XMM0;
    private static final int ST0 = com.github.icedland.iced.x86.Register.ST0;
    private static final int FS = com.github.icedland.iced.x86.Register.FS;
    private static final int GS = com.github.icedland.iced.x86.Register.GS;
    private static final List<Register> HIGH_BYTES = List.of(Register.AH, Register.CH, Register.DH, Register.BH);

    private final Arch arch;
    private final Bytes bytes = new Bytes();
    private final Decoder decoder;
    private final Instruction instruction = new Instruction();

    public InstructionDecoder(Arch arch) {
        this.arch = arch;
        this.decoder = new Decoder(arch.bits(), bytes);
    }

    /** Starts building iced-x86's tables on another thread. That takes a fifth of a cold run, which needs them last. */
    public static void prepareInBackground() {
        Thread thread = new Thread("decoder tables") {
            @Override
            public void run() {
                new InstructionDecoder(Arch.X86_64).decode(new byte[0], 2, 0, 0);
            }
        };
        thread.setDaemon(true);
        thread.start();
    }

    /** Decodes at an offset into code of {@code size} bytes, which are zero beyond the end of the array. */
    public Decoded decode(byte[] code, long size, int offset, long address) {
        bytes.code = code;
        bytes.size = size;
        bytes.position = offset;
        decoder.setIP(address);
        decoder.decode(instruction);
        if (instruction.isInvalid()) {
            return bare(decoder.getLastError() == DecoderError.NO_MORE_BYTES ? Decoded.TRUNCATED : Decoded.INVALID);
        }
        int addressBits = hasPrefix(offset, 0x67) ? arch.bits() / 2 : arch.bits();
        Operand[] operands = new Operand[instruction.getOpCount()];
        for (int i = 0; i < operands.length; i++) {
            Operand operand = operand(i, addressBits);
            if (operand == null) {
                return bare(Decoded.FOREIGN);
            }
            operands[i] = operand;
        }
        Decoded.Repeat repeat = instruction.getRepnePrefix()
                ? Decoded.Repeat.WHILE_NOT_EQUAL
                : instruction.getRepePrefix() ? Decoded.Repeat.WHILE_EQUAL : Decoded.Repeat.NONE;
        return new Decoded(
                Mnemonics.name(instruction.getMnemonic()),
                address,
                instruction.getLength(),
                List.of(operands),
                repeat,
                addressBits,
                isNarrow(offset));
    }

    /** Whether only the kernel may run the instruction that was decoded last. The first call loads a table. */
    public boolean wasPrivileged() {
        return instruction.isPrivileged();
    }

    private Decoded bare(String mnemonic) {
        return new Decoded(
                mnemonic,
                instruction.getIP(),
                instruction.getLength(),
                List.of(),
                Decoded.Repeat.NONE,
                arch.bits(),
                false);
    }

    /** A REX.W just before the opcode overrides the operand-size prefix. */
    private boolean isNarrow(int offset) {
        return hasPrefix(offset, 0x66) && (bytes.code[opcodeAfter(offset) - 1] & 0xf8) != 0x48;
    }

    private boolean hasPrefix(int offset, int prefix) {
        for (int at = opcodeAfter(offset) - 1; at >= offset; at--) {
            if ((bytes.code[at] & 0xff) == prefix) {
                return true;
            }
        }
        return false;
    }

    private int opcodeAfter(int offset) {
        int at = offset;
        for (; at < bytes.code.length; at++) {
            int value = bytes.code[at] & 0xff;

            boolean isPrefix = switch (value) {
                case 0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65, 0x66, 0x67, 0xf0, 0xf2, 0xf3 -> true;
                default -> arch == Arch.X86_64 && value >> 4 == 4;
            };
            if (!isPrefix) {
                break;
            }
        }
        return at;
    }

    private @Nullable Operand operand(int index, int addressBits) {
        return switch (instruction.getOpKind(index)) {
            case OpKind.REGISTER -> registerOperand(instruction.getOpRegister(index));
            case OpKind.NEAR_BRANCH16, OpKind.NEAR_BRANCH32, OpKind.NEAR_BRANCH64 ->
                new Immediate(arch.truncate(instruction.getNearBranchTarget()), arch.bits());
            case OpKind.IMMEDIATE8, OpKind.IMMEDIATE8_2ND -> immediate(index, 8);
            case OpKind.IMMEDIATE16, OpKind.IMMEDIATE8TO16 -> immediate(index, 16);
            case OpKind.IMMEDIATE32, OpKind.IMMEDIATE8TO32 -> immediate(index, 32);
            case OpKind.IMMEDIATE64, OpKind.IMMEDIATE8TO64, OpKind.IMMEDIATE32TO64 -> immediate(index, 64);
            case OpKind.MEMORY_SEG_SI, OpKind.MEMORY_SEG_ESI, OpKind.MEMORY_SEG_RSI ->
                implicit(Register.RSI, isThreadLocal(), addressBits);
            case OpKind.MEMORY_SEG_DI, OpKind.MEMORY_SEG_EDI, OpKind.MEMORY_SEG_RDI ->
                implicit(Register.RDI, isThreadLocal(), addressBits);
            case OpKind.MEMORY_ESDI, OpKind.MEMORY_ESEDI, OpKind.MEMORY_ESRDI ->
                implicit(Register.RDI, false, addressBits);
            case OpKind.MEMORY ->
                new Indirect(
                        register(instruction.getMemoryBase()),
                        register(instruction.getMemoryIndex()),
                        instruction.getMemoryIndexScale(),
                        instruction.getMemoryDisplacement64(),
                        isThreadLocal(),
                        addressBits,
                        memoryBits());
            default -> null;
        };
    }

    private Operand immediate(int index, int bits) {
        return new Immediate(instruction.getImmediate(index) & -1L >>> -bits, bits);
    }

    private Operand implicit(Register base, boolean threadLocal, int addressBits) {
        return new Indirect(base.resizedTo(addressBits), null, 1, 0, threadLocal, addressBits, memoryBits());
    }

    private int memoryBits() {
        return 8 * MemorySize.getSize(instruction.getMemorySize());
    }

    private boolean isThreadLocal() {
        return instruction.getSegmentPrefix() == (arch == Arch.X86_64 ? FS : GS);
    }

    private static @Nullable Operand registerOperand(int number) {
        if (number >= ST0 && number < ST0 + 8) {
            return new Operand.Stacked(number - ST0);
        }
        Register register = register(number);
        return register == null ? null : new Direct(register);
    }

    /** iced-x86 counts AL to BL, AH to BH, SPL to R15B, and then sixteen of each wider size. */
    private static @Nullable Register register(int number) {
        if (number >= AL && number < AX) {
            int index = number - AL;
            return index >> 2 == 1 ? HIGH_BYTES.get(index - 4) : Register.general(index < 4 ? index : index - 4, 8);
        }
        if (number >= AX && number < AX + 48) {
            return Register.general((number - AX) % 16, 16 << ((number - AX) / 16));
        }
        return number >= XMM0 && number < XMM0 + 16 ? Register.xmm(number - XMM0) : null;
    }

    private static final class Bytes extends CodeReader {
        private byte[] code = {};
        private long size;
        private int position;

        @Override
        public int readByte() {
            int at = position++;
            return at >= size ? -1 : at < code.length ? code[at] & 0xff : 0;
        }
    }
}

package dev.asmgrade.x86.encode;

import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.x86.encode.Form.Slot;
import dev.asmgrade.x86.encode.Operand.Address;
import dev.asmgrade.x86.encode.Operand.Immediate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one instruction at a time into a buffer that the next one reuses. */
public final class Encoder {
    /** How the value of a field is read. */
    public enum Reading {
        ANY,
        SIGNED,
        /** As a distance from the end of the instruction. */
        RELATIVE
    }

    /** Bytes that were left zero because they hold a symbolic operand. */
    public record Field(Operand operand, int offset, int size, Reading reading) {}

    private static final int[] MANDATORY = {0, 0x66, 0xf3, 0xf2};
    private static final int[] SEGMENTS = {0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65};

    private final Arch arch;
    private final Dialect dialect;
    private final byte[] bytes = new byte[40];
    private final List<Field> fields = new ArrayList<>();
    private int length;

    public Encoder(Arch arch, Dialect dialect) {
        this.arch = arch;
        this.dialect = dialect;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public List<Field> fields() {
        return fields;
    }

    /** The byte of a prefix such as {@code rep} or {@code fs}; 0 for any other word. */
    public static int prefix(String word) {
        return switch (word) {
            case "lock" -> 0xf0;
            case "rep", "repe", "repz", "xrelease" -> 0xf3;
            case "repne", "repnz", "bnd", "xacquire" -> 0xf2;
            case "notrack" -> 0x3e;
            case "es", "cs", "ss", "ds", "fs", "gs" -> SEGMENTS[Reg.of(word).number()];
            default -> 0;
        };
    }

    /** An AVX-512 instruction, to stand for any real one that we do not encode: the processor reports it if reached. */
    public static byte[] placeholder() {
        return new byte[] {0x62, (byte) 0xf1, 0x7c, 0x48, 0x58, (byte) 0xc0};
    }

    /**
     * Encodes an instruction.
     *
     * @param prefixes the bytes of its written prefixes, the first one lowest
     * @return false if it names AH, BH, CH or DH and also needs a REX prefix, which hides them
     */
    public boolean encode(Selector.Choice choice, int prefixes) {
        length = 0;
        fields.clear();
        Form form = choice.form();
        List<Operand> operands = choice.operands();
        int opcode = form.opcode();
        int reg = form.group();
        int vvvv = 0;
        int rex = form.has(Form.W) ? 0x48 : 0;
        int segment = 0;
        int addressSize = form.addressSize();
        boolean highByte = false;
        Operand rm = null;
        for (int i = 0; i < operands.size(); i++) {
            Form.Place place = form.slots().get(i).place();
            if (operands.get(i) instanceof Reg register) {
                highByte |= register.isHighByte();
                rex |= register.needsRex() ? 0x40 : 0;
                int number = register.number();
                switch (place) {
                    case REG -> reg = number;
                    case VVVV -> vvvv = number;
                    case OPCODE -> {
                        opcode += number & 7;
                        rex |= number >> 3;
                    }
                    case RM, REG_OR_MEMORY -> {
                        rm = register;
                        rex |= number >> 3;
                    }
                    default -> {}
                }
            } else if (operands.get(i) instanceof Address address) {
                Reg base = address.base();
                Reg index = address.index();
                Reg either = base != null ? base : index;
                addressSize = either == null || either.isVector() ? addressSize : either.size();
                segment = place == Form.Place.DESTINATION ? segment : segmentPrefix(address);
                if (place == Form.Place.REG_OR_MEMORY || place == Form.Place.MEMORY || place == Form.Place.VSIB) {
                    rm = address;
                    rex |= (base != null && base.number() > 7 ? 0x41 : 0)
                            | (index != null && index.number() > 7 ? 0x42 : 0);
                }
            }
        }
        rex |= reg >> 3 << 2;
        // The System V assembler mixed up fsub with fsubr, and fdiv with fdivr, for results in st(i); AT&T keeps that.
        if (dialect == Dialect.ATT && form.map() == 0 && (opcode & 0xfde0) == 0xdce0) {
            opcode ^= 8;
        }
        legacyPrefixes(form, prefixes, segment, addressSize != 0 && addressSize != arch.wordSize());
        if (form.has(Form.VEX)) {
            vex(form, rex, vvvv);
        } else {
            optional(MANDATORY[form.prefix()]);
            optional(rex);
            optional(form.map() > 0 ? 0x0f : 0);
            optional(form.map() == 2 ? 0x38 : form.map() == 3 ? 0x3a : 0);
        }
        optional(opcode >> 8);
        put(opcode, 1);
        if (rm instanceof Reg register) {
            put(0xc0 | (reg & 7) << 3 | register.number() & 7, 1);
        } else if (rm instanceof Address address) {
            address(address, (reg & 7) << 3, addressSize);
        }
        for (int i = 0; i < operands.size(); i++) {
            trailer(form.slots().get(i), operands.get(i));
        }
        return !highByte || rex == 0;
    }

    private int segmentPrefix(Address address) {
        Reg segment = address.segment();
        if (segment == null) {
            return 0;
        }
        Reg base = address.base();
        boolean stack = base != null && base.isGeneral() && (base.number() == 4 || base.number() == 5);
        boolean implied = segment.number() == (stack ? 2 : 3);
        return implied && dialect != Dialect.NASM ? 0 : SEGMENTS[segment.number()];
    }

    /** The order means nothing to the processor, but each assembler has its own. */
    private void legacyPrefixes(Form form, int written, int segment, boolean otherAddressSize) {
        optional(form.has(Form.FWAIT) ? 0x9b : 0);
        boolean nasm = dialect == Dialect.NASM;
        for (int rest = written; rest != 0; rest >>>= 8) {
            optional(nasm || (rest & 0xf0) != 0xf0 ? rest & 0xff : 0);
        }
        optional(segment);
        optional(otherAddressSize && !nasm ? 0x67 : 0);
        optional(form.operandSize() == 2 ? 0x66 : 0);
        optional(otherAddressSize && nasm ? 0x67 : 0);
        for (int rest = written; rest != 0; rest >>>= 8) {
            optional(!nasm && (rest & 0xf0) == 0xf0 ? rest & 0xff : 0);
        }
    }

    private void vex(Form form, int rex, int vvvv) {
        int tail = (~vvvv & 15) << 3 | (form.has(Form.L) ? 4 : 0) | form.prefix();
        if ((rex & 0b1011) == 0 && form.map() == 1) {
            put(0xc5, 1);
            put((~rex & 4) << 5 | tail, 1);
        } else {
            put(0xc4, 1);
            put((~rex & 7) << 5 | form.map(), 1);
            put((rex & 8) << 4 | tail, 1);
        }
    }

    private void address(Address address, int reg, int addressSize) {
        Reg base = address.base();
        Reg index = address.index();
        boolean wide = arch == Arch.X86_64 && addressSize != 4;
        long displacement = addressSize == 2 ? (short) address.displacement() : (int) address.displacement();
        int mod = address.symbolic() || displacement != (byte) displacement ? 2 : displacement != 0 ? 1 : 0;
        int sib = Integer.numberOfTrailingZeros(address.scale()) << 6 | (index == null ? 4 : index.number() & 7) << 3;
        int size = 4;
        Reading reading = wide ? Reading.SIGNED : Reading.ANY;
        if (addressSize == 2) {
            int rm = sixteenBitMode(base, index);
            mod = mod == 0 && rm == 6 ? 1 : mod;
            put(mod << 6 | reg | rm, 1);
            size = mod;
        } else if (base != null && base.isInstructionPointer()) {
            put(reg | 5, 1);
            reading = Reading.RELATIVE;
        } else if (base == null && index == null && arch == Arch.I386) {
            put(reg | 5, 1);
        } else if (base == null) {
            put(reg | 4, 1);
            put(sib | 5, 1);
        } else {
            int low = base.number() & 7;
            mod = mod == 0 && low == 5 ? 1 : mod;
            if (index != null || low == 4) {
                put(mod << 6 | reg | 4, 1);
                put(sib | low, 1);
            } else {
                put(mod << 6 | reg | low, 1);
            }
            size = mod == 2 ? 4 : mod;
        }
        field(address, address.symbolic(), displacement, size, reading);
    }

    /** ModRM.rm for a pair of 16-bit registers; negative if they form no address. */
    public static int sixteenBitMode(@Nullable Reg base, @Nullable Reg index) {
        String pair = (base == null ? "" : base.name()) + (index == null ? "" : index.name());
        return List.of("bxsi", "bxdi", "bpsi", "bpdi", "si", "di", "bp", "bx").indexOf(pair);
    }

    private void trailer(Slot slot, Operand operand) {
        if (operand instanceof Immediate immediate && slot.place() != Form.Place.ONE) {
            Reading reading = slot.place() == Form.Place.SIGN_EXTENDED ? Reading.SIGNED : Reading.ANY;
            field(operand, immediate.symbolic(), immediate.value(), slot.detail(), reading);
        } else if (operand instanceof Address address && slot.place() == Form.Place.OFFSET) {
            field(operand, address.symbolic(), address.displacement(), arch.wordSize(), Reading.ANY);
        } else if (operand instanceof Reg register && slot.place() == Form.Place.IS4) {
            put(register.number() << 4, 1);
        } else if (operand instanceof Operand.Target) {
            field(operand, true, 0, slot.detail(), Reading.RELATIVE);
        }
    }

    private void field(Operand operand, boolean symbolic, long value, int size, Reading reading) {
        if (symbolic) {
            fields.add(new Field(operand, length, size, reading));
        }
        put(symbolic ? 0 : value, size);
    }

    private void optional(int value) {
        if (value != 0) {
            bytes[length++] = (byte) value;
        }
    }

    private void put(long value, int size) {
        for (int i = 0; i < size; i++) {
            bytes[length++] = (byte) (value >> 8 * i);
        }
    }
}

package dev.asmgrade.cpu.isa;

import dev.asmgrade.cpu.ir.Instruction;
import dev.asmgrade.cpu.ir.Ir;
import dev.asmgrade.cpu.ir.Trap;
import dev.asmgrade.image.Image;
import dev.asmgrade.image.Section;
import dev.asmgrade.x86.decode.Decoded;
import dev.asmgrade.x86.decode.InstructionDecoder;
import org.jspecify.annotations.Nullable;

/** Decodes instructions of one image and turns them into IR. */
public final class Translator {
    private final Image image;
    private final InstructionDecoder decoder;
    private @Nullable FloatInstructions floats;

    public Translator(Image image) {
        this.image = image;
        this.decoder = new InstructionDecoder(image.arch());
    }

    /** Fills in an instruction of a section. If the section ends inside it, it stays {@link Flow#NO_CODE}. */
    public void translate(Section section, Instruction instruction) {
        int offset = (int) (instruction.address - section.address());
        Decoded decoded = decoder.decode(section.bytes(), section.size(), offset, instruction.address);
        if (decoded.mnemonic().equals(Decoded.TRUNCATED)) {
            return;
        }
        Ir ir = new Ir(image.arch(), instruction, decoded.end());
        if (!translate(ir, decoded)) {
            ir.trap(decoder.wasPrivileged() ? Trap.PRIVILEGED : Trap.UNSUPPORTED);
        }
        ir.finish();
    }

    /** The common families come first, so that a plain listing never loads the others. */
    private boolean translate(Ir ir, Decoded in) {
        return MoveInstructions.translate(ir, in)
                || ArithmeticInstructions.translate(ir, in)
                || ControlInstructions.translate(ir, in)
                || ShiftInstructions.translate(ir, in)
                || SystemInstructions.translate(ir, in)
                || StringInstructions.translate(ir, in)
                || BitInstructions.translate(ir, in)
                || VectorMoves.translate(ir, in)
                || floats().translate(ir, in)
                || new ShuffleInstructions(ir, in).translate()
                || new PackedInstructions(ir, in).translate()
                || new X87Instructions(ir, in).translate()
                || TextInstructions.translate(ir, in)
                || DecimalInstructions.translate(ir, in);
    }

    private FloatInstructions floats() {
        if (floats == null) {
            floats = new FloatInstructions(mayAccessMxcsr());
        }
        return floats;
    }

    /** Whether any code could be an {@code ldmxcsr} or {@code stmxcsr}. If none can, MXCSR keeps its default and is never seen. */
    private boolean mayAccessMxcsr() {
        for (Section section : image.sections()) {
            byte[] code = section.bytes();
            for (int at = 0; section.executable() && at + 2 < code.length; at++) {
                boolean group = code[at] == 0x0f && code[at + 1] == (byte) 0xae;
                if (group && (code[at + 2] & 0x30) == 0x10 && (code[at + 2] & 0xc0) != 0xc0) {
                    return true;
                }
            }
        }
        return false;
    }
}

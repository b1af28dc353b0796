package dev.asmgrade.cpu.isa;

import dev.asmgrade.cpu.alu.Integers;
import dev.asmgrade.cpu.ir.Ir;
import dev.asmgrade.cpu.ir.Operation;
import dev.asmgrade.cpu.ir.Value;
import dev.asmgrade.x86.Register;
import dev.asmgrade.x86.decode.Decoded;
import dev.asmgrade.x86.decode.Operand;
import java.util.ArrayList;
import java.util.List;

/** The SSE instructions that rearrange lanes. */
final class ShuffleInstructions {
    private final Ir ir;
    private final Decoded in;

    ShuffleInstructions(Ir ir, Decoded in) {
        this.ir = ir;
        this.in = in;
    }

    boolean translate() {
        switch (in.mnemonic()) {
            case "punpcklbw" -> interleave(0, 8);
            case "punpcklwd" -> interleave(0, 16);
            case "punpckldq", "unpcklps" -> interleave(0, 32);
            case "punpcklqdq", "unpcklpd" -> interleave(0, 64);
            case "punpckhbw" -> interleave(1, 8);
            case "punpckhwd" -> interleave(1, 16);
            case "punpckhdq", "unpckhps" -> interleave(1, 32);
            case "punpckhqdq", "unpckhpd" -> interleave(1, 64);
            case "packsswb" -> narrow(16, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case "packuswb" -> narrow(16, 0, 0xff);
            case "packssdw" -> narrow(32, Short.MIN_VALUE, Short.MAX_VALUE);
            case "packusdw" -> narrow(32, 0, 0xffff);
            case "pmovzxbw", "pmovzxbd", "pmovzxbq", "pmovzxwd", "pmovzxwq", "pmovzxdq" -> widen(false);
            case "pmovsxbw", "pmovsxbd", "pmovsxbq", "pmovsxwd", "pmovsxwq", "pmovsxdq" -> widen(true);
            case "pshufd" -> shuffle(in.second(), 32, in.immediate());
            case "shufps" -> shuffle(in.first(), 32, in.immediate());
            case "shufpd" -> shuffle(in.first(), 64, in.immediate());
            case "movsldup" -> shuffle(in.second(), 32, 0b10_10_00_00);
            case "movshdup" -> shuffle(in.second(), 32, 0b11_11_01_01);
            case "movddup" -> duplicate();
            case "pshuflw" -> shuffleWords(0);
            case "pshufhw" -> shuffleWords(1);
            case "pshufb" -> shuffleBytes();
            case "palignr" -> slide(Vector.read(ir, in.second()), Vector.read(ir, in.first()), in.immediate());
            case "psrldq" -> slide(Vector.read(ir, in.first()), Vector.ZERO, in.immediate());
            case "pslldq" -> slide(Vector.ZERO, Vector.read(ir, in.first()), 16 - Math.min(16, in.immediate()));
            case "pblendw" -> blend(16);
            case "blendps" -> blend(32);
            case "blendpd" -> blend(64);
            case "pblendvb" -> blendBySigns(8);
            case "blendvps" -> blendBySigns(32);
            case "blendvpd" -> blendBySigns(64);
            case "pmovmskb" -> gatherSigns(8);
            case "movmskps" -> gatherSigns(32);
            case "movmskpd" -> gatherSigns(64);
            case "pextrb", "pextrw", "pextrd", "pextrq" ->
                extract(Vector.bitsOf(in.mnemonic().charAt(5)));
            case "extractps" -> extract(32);
            case "pinsrb", "pinsrw", "pinsrd", "pinsrq" ->
                insert(Vector.bitsOf(in.mnemonic().charAt(5)));
            case "insertps" -> insertFloat();
            case "maskmovdqu" -> storeChosenBytes();
            default -> {
                return false;
            }
        }
        return true;
    }

    private void write(Value low, Value high) {
        new Vector(low, high).write(ir, in.first());
    }

    private void interleave(int half, int bits) {
        Value left = Vector.readHalf(ir, in.first(), half);
        Value right = Vector.readHalf(ir, in.second(), half);
        if (bits == 64) {
            write(left, right);
        } else {
            write(zip(left, right, bits), zip(ir.shiftRight(left, 32), ir.shiftRight(right, 32), bits));
        }
    }

    private Value zip(Value left, Value right, int bits) {
        Value odd = ir.lanes(Operation.LANE_SPREAD, right, Value.NONE, bits);
        return ir.or(ir.lanes(Operation.LANE_SPREAD, left, Value.NONE, bits), ir.shiftLeft(odd, bits));
    }

    private void narrow(int bits, long least, long most) {
        List<Value> quarters = new ArrayList<>();
        for (Vector source : List.of(Vector.read(ir, in.first()), Vector.read(ir, in.second()))) {
            for (int half = 0; half < 2; half++) {
                quarters.add(ir.apply(
                        Operation.LANE_NARROW, source.half(half), Value.of(least, 64), Value.of(most, 64), bits, 32));
            }
        }
        Vector.of(ir, quarters).write(ir, in.first());
    }

    private void widen(boolean signed) {
        int from = Vector.bitsOf(in.mnemonic().charAt(6));
        int to = Vector.bitsOf(in.mnemonic().charAt(7));
        Value source = Vector.readScalar(ir, in.second(), 128 / to * from);
        List<Value> lanes = new ArrayList<>();
        for (int i = 0; i < 128 / to; i++) {
            Value lane = ir.field(source, i * from, from);
            lanes.add(signed ? ir.signExtend(lane, to) : lane.widened(to));
        }
        Vector.of(ir, lanes).write(ir, in.first());
    }

    /** The low half is picked from one operand, and the high half from the second. Only picked lanes are read. */
    private void shuffle(Operand lowSource, int bits, long picks) {
        int count = 128 / bits;
        Vector memory = Vector.isXmm(in.second()) ? Vector.ZERO : Vector.read(ir, in.second());
        List<Value> lanes = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Operand source = i < count / 2 ? lowSource : in.second();
            int pick = (int) (picks >> (i * count / 2)) & (count - 1);
            lanes.add(
                    Vector.isXmm(source)
                            ? ir.readLane(Vector.register(source), pick * bits, bits)
                            : memory.lane(ir, pick, bits));
        }
        Vector.of(ir, lanes).write(ir, in.first());
    }

    private void duplicate() {
        Value value = Vector.readScalar(ir, in.second(), 64);
        write(value, value);
    }

    private void shuffleWords(int half) {
        Vector source = Vector.read(ir, in.second());
        List<Value> words = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            words.add(source.lane(ir, 4 * half + ((int) in.immediate() >> (2 * i) & 3), 16));
        }
        Value shuffled = Vector.of(ir, words).low();
        write(half == 0 ? shuffled : source.low(), half == 0 ? source.high() : shuffled);
    }

    private void shuffleBytes() {
        Vector table = Vector.read(ir, in.first());
        Vector indexes = Vector.read(ir, in.second());
        write(
                ir.apply(Operation.SHUFFLE_BYTES, table.low(), indexes.low(), table.high(), 64, 64),
                ir.apply(Operation.SHUFFLE_BYTES, table.low(), indexes.high(), table.high(), 64, 64));
    }

    private void slide(Vector low, Vector high, long bytes) {
        List<Value> words = List.of(low.low(), low.high(), high.low(), high.high());
        write(Vector.window(ir, words, (int) bytes), Vector.window(ir, words, (int) bytes + 8));
    }

    private void blend(int bits) {
        long[] masks = new long[2];
        for (int at = 0; at < 128; at += bits) {
            masks[at / 64] |= (in.immediate() >> (at / bits) & 1) * Integers.mask(bits) << at;
        }
        blend(Value.of(masks[0], 64), Value.of(masks[1], 64));
    }

    private void blendBySigns(int bits) {
        blend(
                ir.lanes(Operation.LANE_NEGATIVE, ir.readLane(Register.XMM0, 0, 64), Value.NONE, bits),
                ir.lanes(Operation.LANE_NEGATIVE, ir.readLane(Register.XMM0, 64, 64), Value.NONE, bits));
    }

    private void blend(Value lowMask, Value highMask) {
        Vector old = Vector.read(ir, in.first());
        Vector source = Vector.read(ir, in.second());
        write(ir.blend(lowMask, source.low(), old.low()), ir.blend(highMask, source.high(), old.high()));
    }

    private void gatherSigns(int bits) {
        Vector source = Vector.read(ir, in.second());
        Value low = ir.lanes(Operation.LANE_SIGNS, source.low(), Value.NONE, bits);
        Value high = ir.lanes(Operation.LANE_SIGNS, source.high(), Value.NONE, bits);
        ir.write(in.first(), ir.or(low, ir.shiftLeft(high, 64 / bits)));
    }

    private int place(int bits) {
        return (int) in.immediate() * bits % 128;
    }

    private void extract(int bits) {
        ir.write(in.first(), ir.readLane(Vector.register(in.second()), place(bits), bits));
    }

    private void insert(int bits) {
        ir.writeLane(Vector.register(in.first()), place(bits), Vector.readScalar(ir, in.second(), bits));
    }

    private void insertFloat() {
        int control = (int) in.immediate();
        Register destination = Vector.register(in.first());
        Value value = Vector.isXmm(in.second())
                ? ir.readLane(Vector.register(in.second()), 32 * (control >> 6), 32)
                : ir.read(in.second());
        ir.writeLane(destination, 32 * (control >> 4 & 3), value);
        for (int i = 0; i < 4; i++) {
            if ((control >> i & 1) != 0) {
                ir.writeLane(destination, 32 * i, Value.of(0, 32));
            }
        }
    }

    /** The bytes not chosen are written back as they were. */
    private void storeChosenBytes() {
        Vector old = Vector.readUnaligned(ir, in.first());
        Vector source = Vector.read(ir, in.second());
        Vector signs = Vector.read(ir, in.last());
        write(
                ir.blend(ir.lanes(Operation.LANE_NEGATIVE, signs.low(), Value.NONE, 8), source.low(), old.low()),
                ir.blend(ir.lanes(Operation.LANE_NEGATIVE, signs.high(), Value.NONE, 8), source.high(), old.high()));
    }
}

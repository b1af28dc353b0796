package dev.asmgrade.cpu.isa;

import dev.asmgrade.cpu.ir.Ir;
import dev.asmgrade.cpu.ir.Operation;
import dev.asmgrade.cpu.ir.Value;
import dev.asmgrade.x86.decode.Decoded;
import dev.asmgrade.x86.decode.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Packed integer arithmetic. The last letter of most mnemonics gives the width of the lanes. */
final class PackedInstructions {
    private final Ir ir;
    private final Decoded in;
    private final int bits;

    PackedInstructions(Ir ir, Decoded in) {
        this.ir = ir;
        this.in = in;
        this.bits = Vector.bitsOf(in.mnemonic().charAt(in.mnemonic().length() - 1));
    }

    boolean translate() {
        switch (in.mnemonic()) {
            case "paddb", "paddw", "paddd", "paddq" -> halves(Operation.LANE_ADD);
            case "psubb", "psubw", "psubd", "psubq" -> cancelling(Operation.LANE_SUBTRACT);
            case "paddsb", "paddsw" -> halves(Operation.LANE_ADD_SATURATING);
            case "psubsb", "psubsw" -> cancelling(Operation.LANE_SUBTRACT_SATURATING);
            case "paddusb", "paddusw" ->
                halves((x, y) -> ir.or(lanes(Operation.LANE_ADD, x, y), lanes(Operation.LANE_ABOVE, y, ir.not(x))));
            case "psubusb", "psubusw" -> halves(this::excess);
            case "pcmpeqb", "pcmpeqw", "pcmpeqd", "pcmpeqq" -> cancelling(Operation.LANE_EQUAL);
            case "pcmpgtb", "pcmpgtw", "pcmpgtd", "pcmpgtq" -> cancelling(Operation.LANE_GREATER);
            case "pmaxub", "pmaxuw", "pmaxud" -> halves((x, y) -> ir.blend(lanes(Operation.LANE_ABOVE, x, y), x, y));
            case "pminub", "pminuw", "pminud" -> halves((x, y) -> ir.blend(lanes(Operation.LANE_ABOVE, x, y), y, x));
            case "pmaxsb", "pmaxsw", "pmaxsd" -> halves((x, y) -> ir.blend(lanes(Operation.LANE_GREATER, x, y), x, y));
            case "pminsb", "pminsw", "pminsd" -> halves((x, y) -> ir.blend(lanes(Operation.LANE_GREATER, x, y), y, x));
            case "pavgb", "pavgw" ->
                halves((x, y) -> lanes(
                        Operation.LANE_SUBTRACT,
                        ir.or(x, y),
                        lanes(Operation.LANE_SHIFT_RIGHT, ir.xor(x, y), Value.of(1, 8))));
            case "pabsb", "pabsw", "pabsd" -> absolute();
            case "psignb", "psignw", "psignd" ->
                halves((x, y) -> ir.and(signed(x, y), ir.not(lanes(Operation.LANE_EQUAL, y, Value.NONE))));
            case "psllw", "pslld", "psllq" -> shift(Operation.LANE_SHIFT_LEFT);
            case "psrlw", "psrld", "psrlq" -> shift(Operation.LANE_SHIFT_RIGHT);
            case "psraw", "psrad" -> shift(Operation.LANE_SHIFT_RIGHT_SIGNED);
            case "pmullw", "pmulld" -> halves(Operation.LANE_MULTIPLY);
            case "pmulhw" -> each(16, (x, y) -> ir.apply(Operation.MULTIPLY_HIGH_SIGNED, x, y));
            case "pmulhuw" -> each(16, (x, y) -> ir.apply(Operation.MULTIPLY_HIGH, x, y));
            case "pmulhrsw" -> each(16, (x, y) -> ir.field(ir.add(product(x, y, 0, 16), 1 << 14), 15, 16));
            case "pmuludq" -> halves((x, y) -> ir.multiply(ir.resize(x, 32).widened(64), ir.resize(y, 32)));
            case "pmuldq" -> halves((x, y) -> product(x, y, 0, 32));
            case "pmaddwd" -> each(32, (x, y) -> ir.add(product(x, y, 0, 16), product(x, y, 16, 16)));
            case "pmaddubsw" ->
                halves((x, y) -> lanes(Operation.LANE_ADD_SATURATING, byteProducts(x, y, 0), byteProducts(x, y, 8)));
            case "psadbw" -> halves(this::distance);
            case "mpsadbw" -> slidingDistances();
            case "phaddw", "phaddd" -> horizontal(Operation.LANE_ADD);
            case "phsubw", "phsubd" -> horizontal(Operation.LANE_SUBTRACT);
            case "phaddsw" -> horizontal(Operation.LANE_ADD_SATURATING);
            case "phsubsw" -> horizontal(Operation.LANE_SUBTRACT_SATURATING);
            case "phminposuw" -> leastWord();
            case "ptest" -> test();
            default -> {
                return false;
            }
        }
        return true;
    }

    private Value lanes(Operation operation, Value x, Value y) {
        return ir.lanes(operation, x, y, bits);
    }

    private void halves(BiFunction<Value, Value, Value> function) {
        each(64, function);
    }

    private void halves(Operation operation) {
        write(operation, Vector.read(ir, in.first()), Vector.read(ir, in.second()));
    }

    private void write(Operation operation, Vector left, Vector right) {
        new Vector(lanes(operation, left.low(), right.low()), lanes(operation, left.high(), right.high()))
                .write(ir, in.first());
    }

    /** A register against itself gives a constant, whatever it holds. */
    private void cancelling(Operation operation) {
        if (in.repeatsRegister()) {
            write(operation, Vector.ZERO, Vector.ZERO);
        } else {
            halves(operation);
        }
    }

    private void each(int laneBits, BiFunction<Value, Value, Value> function) {
        Vector left = Vector.read(ir, in.first());
        Vector right = Vector.read(ir, in.second());
        List<Value> results = new ArrayList<>();
        for (int i = 0; i < 128 / laneBits; i++) {
            results.add(function.apply(left.lane(ir, i, laneBits), right.lane(ir, i, laneBits)));
        }
        Vector.of(ir, results).write(ir, in.first());
    }

    private Value excess(Value x, Value y) {
        return ir.and(lanes(Operation.LANE_SUBTRACT, x, y), lanes(Operation.LANE_ABOVE, x, y));
    }

    /** Negates the lanes of x where those of {@code signs} are negative. */
    private Value signed(Value x, Value signs) {
        Value negative = lanes(Operation.LANE_NEGATIVE, signs, Value.NONE);
        return lanes(Operation.LANE_SUBTRACT, ir.xor(x, negative), negative);
    }

    private void absolute() {
        Vector source = Vector.read(ir, in.second());
        new Vector(signed(source.low(), source.low()), signed(source.high(), source.high())).write(ir, in.first());
    }

    private void shift(Operation operation) {
        Value count =
                in.second() instanceof Operand.Immediate ? ir.read(in.second()) : Vector.readHalf(ir, in.second(), 0);
        write(operation, Vector.read(ir, in.first()), new Vector(count, count));
    }

    /** The full signed product of the same field of two values. */
    private Value product(Value x, Value y, int from, int width) {
        return ir.multiply(
                ir.signExtend(ir.field(x, from, width), 2 * width), ir.signExtend(ir.field(y, from, width), 2 * width));
    }

    /** In each word, an unsigned byte of x times a signed byte of y. */
    private Value byteProducts(Value x, Value y, int from) {
        Value unsigned = ir.and(ir.shiftRight(x, from), 0x00ff00ff00ff00ffL);
        Value signed = lanes(Operation.LANE_SHIFT_RIGHT_SIGNED, ir.shiftLeft(y, 8 - from), Value.of(8, 8));
        return lanes(Operation.LANE_MULTIPLY, unsigned, signed);
    }

    private Value distance(Value x, Value y) {
        Value above = ir.lanes(Operation.LANE_ABOVE, x, y, 8);
        Value swap = ir.and(ir.xor(x, y), above);
        return ir.apply(Operation.SUM_BYTES, ir.subtract(ir.xor(y, swap), ir.xor(x, swap)));
    }

    private void slidingDistances() {
        Vector left = Vector.read(ir, in.first());
        Value pattern = Vector.read(ir, in.second())
                .lane(ir, (int) in.immediate() & 3, 32)
                .widened(64);
        List<Value> results = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            Value window = Vector.window(ir, List.of(left.low(), left.high()), ((int) in.immediate() & 4) + i);
            results.add(ir.resize(distance(ir.and(window, 0xffffffffL), pattern), 16));
        }
        Vector.of(ir, results).write(ir, in.first());
    }

    private void horizontal(Operation operation) {
        List<Value> results = new ArrayList<>();
        for (Vector source : List.of(Vector.read(ir, in.first()), Vector.read(ir, in.second()))) {
            for (int i = 0; i < 128 / bits; i += 2) {
                results.add(ir.apply(operation, source.lane(ir, i, bits), source.lane(ir, i + 1, bits)));
            }
        }
        Vector.of(ir, results).write(ir, in.first());
    }

    private void leastWord() {
        Vector source = Vector.read(ir, in.second());
        Value least = source.lane(ir, 0, 16).widened(64);
        for (int i = 1; i < 8; i++) {
            Value word = source.lane(ir, i, 16).widened(64);
            Value smaller = ir.sign(ir.subtract(word, ir.resize(least, 16)));
            least = ir.select(smaller, ir.or(word, Value.of(i << 16, 64)), least);
        }
        new Vector(least, Value.NONE).write(ir, in.first());
    }

    private void test() {
        Vector left = Vector.read(ir, in.first());
        Vector right = Vector.read(ir, in.second());
        Value common = ir.or(ir.and(left.low(), right.low()), ir.and(left.high(), right.high()));
        Value extra = ir.or(ir.and(ir.not(left.low()), right.low()), ir.and(ir.not(left.high()), right.high()));
        ir.writeFlags(ir.or(ir.shiftLeft(ir.isZero(common).widened(8), 6), ir.isZero(extra)));
    }
}

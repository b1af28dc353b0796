package dev.asmgrade.cpu.isa;

import dev.asmgrade.cpu.ir.Ir;
import dev.asmgrade.cpu.ir.Operation;
import dev.asmgrade.cpu.ir.Value;
import dev.asmgrade.x86.decode.Decoded;

/** SSE moves and bitwise logic. */
final class VectorMoves {
    private VectorMoves() {}

    static boolean translate(Ir ir, Decoded in) {
        switch (in.mnemonic()) {
            case "movaps", "movapd", "movdqa", "movntps", "movntpd", "movntdq", "movntdqa" -> {
                Vector.requireAligned(ir, in.first());
                move(ir, in, Vector.read(ir, in.second()));
            }
            case "movups", "movupd", "movdqu", "lddqu" -> move(ir, in, Vector.readUnaligned(ir, in.second()));
            case "movss" -> moveScalar(ir, in, 32, Vector.isXmm(in.second()));
            case "movsd" -> moveScalar(ir, in, 64, Vector.isXmm(in.second()));
            case "movd" -> moveScalar(ir, in, 32, false);
            case "movq" -> moveScalar(ir, in, 64, false);
            case "movlps", "movlpd" -> moveScalar(ir, in, 64, true);
            case "movhps", "movhpd", "movlhps" -> moveHigh(ir, in);
            case "movhlps" -> ir.writeLane(Vector.register(in.first()), 0, Vector.readHalf(ir, in.second(), 1));
            case "pand", "andps", "andpd" -> logic(ir, in, Operation.AND, false);
            case "pandn", "andnps", "andnpd" -> logic(ir, in, Operation.AND, true);
            case "por", "orps", "orpd" -> logic(ir, in, Operation.OR, false);
            case "pxor", "xorps", "xorpd" -> logic(ir, in, Operation.XOR, false);
            default -> {
                return false;
            }
        }
        return true;
    }

    private static void move(Ir ir, Decoded in, Vector value) {
        value.write(ir, in.first());
        if (Vector.isXmm(in.first())) {
            ir.passUndefined(in.second(), Vector.register(in.first()));
        }
    }

    private static void moveScalar(Ir ir, Decoded in, int bits, boolean merges) {
        Value value = Vector.readScalar(ir, in.second(), bits);
        if (!Vector.isXmm(in.first())) {
            ir.write(in.first(), value);
        } else if (merges) {
            ir.writeLane(Vector.register(in.first()), 0, value);
        } else {
            new Vector(value, Value.NONE).write(ir, in.first());
        }
    }

    private static void moveHigh(Ir ir, Decoded in) {
        if (Vector.isXmm(in.first())) {
            ir.writeLane(Vector.register(in.first()), 64, Vector.readScalar(ir, in.second(), 64));
        } else {
            ir.write(in.first(), Vector.readHalf(ir, in.second(), 1));
        }
    }

    private static void logic(Ir ir, Decoded in, Operation operation, boolean inverts) {
        if (in.repeatsRegister() && (inverts || operation == Operation.XOR)) {
            Vector.ZERO.write(ir, in.first());
            return;
        }
        Vector left = Vector.read(ir, in.first());
        Vector right = Vector.read(ir, in.second());
        Value low = ir.apply(operation, inverts ? ir.not(left.low()) : left.low(), right.low());
        Value high = ir.apply(operation, inverts ? ir.not(left.high()) : left.high(), right.high());
        move(ir, in, new Vector(low, high));
    }
}

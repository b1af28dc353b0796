package dev.asmgrade.cpu.isa;

import dev.asmgrade.cpu.ir.Ir;
import dev.asmgrade.cpu.ir.Value;
import dev.asmgrade.x86.Register;
import dev.asmgrade.x86.decode.Decoded;

/** Jumps, calls, and the other instructions that test a condition. */
final class ControlInstructions {
    private ControlInstructions() {}

    static boolean translate(Ir ir, Decoded in) {
        // In 64-bit mode, real CPUs do not even agree on the length of a 16-bit transfer.
        if (in.narrow() && !in.mnemonic().startsWith("set") && !in.mnemonic().startsWith("cmov")) {
            return false;
        }
        switch (in.mnemonic()) {
            case "jmp", "call", "ret" -> {
                return transfer(ir, in);
            }
            case "jcxz", "jecxz", "jrcxz" -> ir.branch(ir.isZero(ir.read(counter(in))), in.immediate());
            case "loop" -> loop(ir, in, Value.of(1, 1));
            case "loope" -> loop(ir, in, ir.condition(Conditions.EQUAL));
            case "loopne" -> loop(ir, in, ir.condition(Conditions.NOT_EQUAL));
            default -> {
                return conditional(ir, in);
            }
        }
        return true;
    }

    /** Far transfers are not built. */
    private static boolean transfer(Ir ir, Decoded in) {
        int bits = ir.arch().bits();
        boolean returns = in.mnemonic().equals("ret");
        if (!returns && in.first().bits() != bits) {
            return false;
        }
        if (returns) {
            Value slot = ir.stack(0);
            ir.returnTo(ir.load(slot, bits), slot);
            ir.setStackPointer(ir.add(slot, bits / 8 + (in.operands().isEmpty() ? 0 : in.immediate())));
        } else if (in.mnemonic().equals("call")) {
            Value target = ir.read(in.first());
            Value slot = ir.stack(-bits / 8);
            ir.store(slot, Value.of(in.end(), bits));
            ir.call(target, slot);
            ir.setStackPointer(slot);
        } else {
            ir.jump(ir.read(in.first()));
        }
        return true;
    }

    static Register counter(Decoded in) {
        return Register.RCX.resizedTo(in.addressBits());
    }

    private static void loop(Ir ir, Decoded in, Value condition) {
        Value left = ir.add(ir.read(counter(in)), -1);
        ir.write(counter(in), left);
        ir.branch(ir.and(ir.not(ir.isZero(left)), condition), in.immediate());
    }

    private static boolean conditional(Ir ir, Decoded in) {
        int jump = Conditions.after("j", in.mnemonic());
        int set = Conditions.after("set", in.mnemonic());
        int move = Conditions.after("cmov", in.mnemonic());
        if (jump >= 0) {
            ir.branch(ir.condition(jump), in.immediate());
        } else if (set >= 0) {
            ir.write(in.first(), ir.condition(set).widened(8));
        } else if (move >= 0) {
            Value source = ir.read(in.second());
            ir.write(in.first(), ir.select(ir.condition(move), source, ir.read(in.first())));
        }
        return jump >= 0 || set >= 0 || move >= 0;
    }
}

package dev.asmgrade.cpu.ir;

import dev.asmgrade.cpu.alu.Flags;
import dev.asmgrade.cpu.alu.Integers;
import dev.asmgrade.source.Arch;
import dev.asmgrade.x86.Register;
import dev.asmgrade.x86.decode.Operand;
import dev.asmgrade.x86.decode.Operand.Direct;
import dev.asmgrade.x86.decode.Operand.Immediate;
import dev.asmgrade.x86.decode.Operand.Indirect;
import org.jspecify.annotations.Nullable;

/**
 * Builds one instruction. It owns the rules for partial registers, addresses and lazy flags, and notes which parts of
 * registers the instruction reads and defines. A value that was read keeps its contents when the register changes.
 */
public final class Ir extends Expressions {
    private final Arch arch;
    private final Instruction instruction;
    private @Nullable Indirect addressed;
    private Value address = Value.NONE;
    private @Nullable Value keepFlags;

    /** The flags that are set unless they are kept. */
    private long setUnlessKept;

    public Ir(Arch arch, Instruction instruction, long end) {
        this.arch = arch;
        this.instruction = instruction;
        instruction.end = end;
        instruction.flow = Flow.NEXT;
    }

    public void finish() {
        instruction.ops = takeOps();
    }

    public Arch arch() {
        return arch;
    }

    private static Value slot(int slot, int bits) {
        return new Value(slot, 0, bits);
    }

    // Registers and operands

    public Value read(Operand operand) {
        if (operand instanceof Direct direct) {
            return read(direct.register());
        }
        return operand instanceof Immediate constant
                ? Value.of(constant.value(), constant.bits())
                : load(address(operand), operand.bits());
    }

    public void write(Operand operand, Value value) {
        if (operand instanceof Direct direct) {
            write(direct.register(), value);
        } else {
            store(address(operand), value);
        }
    }

    public Value read(Register register) {
        instruction.generalUses |= Parts.of(register);
        return field(slot(register.number(), 64), register.isHighByte() ? 8 : 0, register.bits());
    }

    public void write(Register register, Value value) {
        instruction.generalDefinitions |= Parts.writtenBy(register);
        if (register.bits() >= 32) {
            assign(register.number(), value);
        } else {
            merge(register.number(), register.isHighByte() ? 8 : 0, value.widened(register.bits()));
        }
    }

    /** Writes a register only if a condition holds; otherwise even its upper half stays. */
    public void writeIf(Value condition, Register register, Value value) {
        if (register.bits() == 32) {
            instruction.generalUses |= Parts.of(register);
            assign(register.number(), select(condition, value.widened(64), slot(register.number(), 64)));
        } else {
            write(register, select(condition, value, read(register)));
        }
    }

    private void merge(int slot, int from, Value value) {
        Value place = Value.of(Integers.mask(value.bits()) << from, 64);
        emit(Operation.MERGE, slot, slot(slot, 64), place, shiftLeft(value.widened(64), from), 64, 64);
    }

    /** A register at the width of an address. */
    public Register word(Register register) {
        return register.resizedTo(arch.bits());
    }

    /** Some bits of an XMM register, within one half. */
    public Value readLane(Register register, int from, int bits) {
        instruction.vectorUses |= Parts.touched(register.number(), from, bits);
        return field(slot(Slot.vector(register.number(), from / 64), 64), from % 64, bits);
    }

    public void writeLane(Register register, int from, Value value) {
        instruction.vectorDefinitions |= Parts.covered(register.number(), from, value.bits());
        int slot = Slot.vector(register.number(), from / 64);
        if (value.bits() == 64) {
            assign(slot, value);
        } else {
            merge(slot, from % 64, value);
        }
    }

    /**
     * Says that the instruction works bit by bit, so that undefined parts of XMM registers only pass to its
     * destination. Compilers treat scalars so, whatever lies in the lanes above.
     */
    public void passUndefined(Operand source, Register destination) {
        if ((instruction.vectorUses & Parts.touched(destination.number(), 0, 128)) != 0) {
            instruction.vectorDefinitions = 0;
        }
        instruction.vectorUses = 0;
        if (source instanceof Direct direct) {
            instruction.carryFrom = direct.register().number();
            instruction.carryTo = destination.number();
        }
    }

    // Memory

    /** The address of a memory operand, computed once. */
    public Value address(Operand operand) {
        if (operand != addressed) {
            Indirect memory = (Indirect) operand;
            addressed = memory;
            address = offset(memory, memory.addressBits()).widened(arch.bits());
            if (memory.threadLocal()) {
                address = add(address, slot(Slot.THREAD_POINTER, 64));
            }
        }
        return address;
    }

    /** The low bits of an address within its segment. The registers' higher bits play no part. */
    public Value offset(Indirect memory, int bits) {
        Value sum = Value.of(memory.displacement(), bits);
        Register base = memory.base();
        Register index = memory.index();
        if (base != null) {
            sum = add(addressRegister(base, bits), Value.of(memory.displacement(), 64));
        }
        if (index != null) {
            // The index of xlat is AL.
            Value value = index.bits() == 8 ? read(index).widened(bits) : addressRegister(index, bits);
            sum = add(shiftLeft(value, Integer.numberOfTrailingZeros(memory.scale())), sum);
        }
        return sum;
    }

    /** Not zero-extended, so it must pass through an addition, which cuts it. */
    private Value addressRegister(Register register, int bits) {
        instruction.generalUses |= Parts.general(register.number(), bits);
        return slot(register.number(), bits);
    }

    public Value load(Value at, int bits) {
        return apply(Operation.LOAD, at, Value.NONE, Value.NONE, bits, bits);
    }

    /** Loads half of a vector, which may overlap the end of a block if {@code strict} is zero. */
    public Value loadHalf(Value vector, int half, Value strict) {
        return apply(Operation.LOAD_HALF, half == 0 ? vector : add(vector, 8), vector, strict, 64, 64);
    }

    public void store(Value at, Value value) {
        perform(Operation.STORE, at, value, Value.NONE, value.bits());
    }

    /** Stores a register of 32 or 64 bits without using it. */
    public void save(Value at, Register register) {
        perform(Operation.SAVE, at, slot(register.number(), 64), Value.NONE, register.bits());
    }

    public void restore(Register register, Value at) {
        emit(Operation.RESTORE, register.number(), at, Value.NONE, Value.NONE, register.bits(), register.bits());
    }

    /** The stack pointer plus a constant. */
    public Value stack(long offset) {
        return add(addressRegister(Register.RSP, arch.bits()), offset);
    }

    public void setStackPointer(Value value) {
        write(word(Register.RSP), value);
    }

    // Flags

    /** Makes the instruction's later writes of flags do nothing if a condition holds. */
    public void keepFlagsIf(Value condition) {
        keepFlags = condition;
        instruction.mayKeepFlags = true;
    }

    /** Makes undefined the flags that the manual says are. It comes after all other writes of flags. */
    public void undefineFlags(int flags) {
        undefineFlags(flags, Value.of(flags, 64));
    }

    /** Likewise, where the operands decide {@code which} of the flags become undefined. */
    public void undefineFlags(int flags, Value which) {
        instruction.undefinedFlags = flags;
        instruction.vectorDefinitions &= ~Parts.flags(flags);
        Value before = slot(Slot.UNDEFINED_VECTOR, 64);
        Value defined = and(before, ~Parts.flags(flags | setUnlessKept));
        Value after = or(defined, shiftLeft(which.widened(64), Parts.FLAG_SHIFT));
        assign(Slot.UNDEFINED_VECTOR, keepFlags == null ? after : select(keepFlags, before, after));
    }

    private void assignFlags(int slot, Value value, long defined) {
        if (keepFlags == null) {
            instruction.vectorDefinitions |= Parts.flags(defined);
            assign(slot, value);
        } else {
            setUnlessKept |= defined;
            assign(slot, select(keepFlags, slot(slot, 64), value));
        }
    }

    /** Sets ZF, SF and PF by a result, and CF, AF and OF from their places in {@code carries}. */
    public void setFlags(Value result, Value carries) {
        assignFlags(Slot.RESULT, signExtend(result, 64), Flags.STATUS);
        assignFlags(Slot.CARRIES, carries, 0);
    }

    /** Sets the flags of {@code left - right}, in the form that the compiler fuses with a condition. */
    public void setComparison(Value left, Value right, Value difference) {
        instruction.vectorDefinitions |= Parts.flags(Flags.STATUS);
        emit(Operation.SIGN_EXTEND, Slot.RESULT, difference, Value.NONE, Value.NONE, left.bits(), 64);
        emit(Operation.COMPARE, Slot.CARRIES, left, right, Value.NONE, left.bits(), 64);
    }

    public void setFlagsExceptCarry(Value result, Value carries) {
        assignFlags(Slot.RESULT, signExtend(result, 64), Flags.STATUS & ~Flags.CF);
        setCarries(Flags.STATUS & ~Flags.CF, and(carries, ~Flags.CF));
    }

    /** Sets some of CF, AF and OF, and keeps the other flags. */
    public void setCarries(int which, Value carries) {
        Value merged = apply(Operation.MERGE, slot(Slot.CARRIES, 64), Value.of(which, 64), carries, 64, 64);
        assignFlags(Slot.CARRIES, merged, which);
    }

    /** CF and OF at their places, from a bit for each. */
    public Value carries(Value carry, Value overflow) {
        return or(shiftLeft(overflow.widened(64), 11), carry);
    }

    /** Sets the status flags from their places in RFLAGS. */
    public void writeFlags(Value flags) {
        Value wide = flags.widened(64);
        assignFlags(Slot.RESULT, shiftLeft(and(not(wide), Flags.ZF), 2), Flags.STATUS);
        assignFlags(Slot.CARRIES, and(xor(wide, Value.of(Flags.PF, 64)), Flags.STATUS & ~Flags.ZF), 0);
    }

    /** Sets some status flags from their places in RFLAGS, and keeps the others. */
    public void writeFlags(int which, Value flags) {
        long defined = instruction.vectorDefinitions | Parts.flags(which);
        writeFlags(or(and(currentFlags(), ~which), and(flags, which)));
        instruction.vectorDefinitions = defined;
    }

    /** Some status flags, at their places in RFLAGS. */
    public Value readFlags(int which) {
        instruction.vectorUses |= Parts.flags(which);
        return and(currentFlags(), which);
    }

    private Value currentFlags() {
        return apply(Operation.FLAGS, slot(Slot.RESULT, 64), slot(Slot.CARRIES, 64));
    }

    /** Whether a condition holds, by its code in the {@code jcc} opcode. */
    public Value condition(int code) {
        int read = Flags.readBy(code);
        instruction.vectorUses |= Parts.flags(read) & ~instruction.vectorDefinitions;
        Value result = (read & ~(Flags.CF | Flags.OF)) == 0 ? Value.NONE : slot(Slot.RESULT, 64);
        Value carries = read == Flags.ZF ? Value.NONE : slot(Slot.CARRIES, 64);
        return apply(Operation.CONDITION, result, carries, Value.NONE, code, 1);
    }

    public Value carry() {
        return condition(2);
    }

    /** DF and ID, at their places in RFLAGS. */
    public Value controlFlags() {
        return field(slot(Slot.CONTROL, 64), 0, 64);
    }

    public void setControlFlags(Value flags) {
        assign(Slot.CONTROL, flags);
    }

    // Control

    public void branch(Value condition, long target) {
        assign(Slot.NEXT, condition);
        instruction.flow = Flow.BRANCH;
        instruction.targetAddress = target;
    }

    public void jump(Value target) {
        goTo(target, target.isConstant() ? Flow.JUMP : Flow.COMPUTED_JUMP);
    }

    /** Follows the store of the return address at {@code slot}. */
    public void call(Value target, Value slot) {
        perform(Operation.CALL, target, Value.of(instruction.end, 64), slot, 64);
        goTo(target, target.isConstant() ? Flow.CALL : Flow.COMPUTED_CALL);
    }

    /** May fault, so it comes before the stack pointer moves. */
    public void returnTo(Value target, Value slot) {
        perform(Operation.RETURN, target, slot, Value.NONE, 64);
        goTo(target, Flow.RETURN);
    }

    private void goTo(Value target, Flow flow) {
        instruction.flow = flow;
        instruction.targetAddress = target.constant();
        if (flow.isComputed()) {
            assign(Slot.NEXT, target);
        }
    }

    public void enterKernel(Flow how) {
        instruction.flow = how;
    }

    public void skipIf(Value condition) {
        perform(Operation.SKIP_IF, condition, Value.NONE, Value.NONE, 64);
    }

    public void allowBulk(Instruction.Bulk bulk, int size) {
        instruction.bulk = bulk;
        instruction.bulkSize = size;
    }

    public void use(Value value) {
        perform(Operation.USE, value, Value.NONE, Value.NONE, 64);
    }

    public void trapIf(Value condition, Trap trap, Value at, int size) {
        perform(Operation.TRAP_IF, condition, Value.of(size, 64), at, trap.ordinal());
    }

    public void trap(Trap trap) {
        trapIf(Value.of(1, 1), trap, Value.NONE, 0);
    }
}

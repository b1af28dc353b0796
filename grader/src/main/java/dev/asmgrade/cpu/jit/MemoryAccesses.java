package dev.asmgrade.cpu.jit;

import dev.asmgrade.cpu.alu.Integers;
import dev.asmgrade.cpu.ir.Operation;
import dev.asmgrade.cpu.ir.Profile;
import dev.asmgrade.cpu.jit.Facts.Anchor;
import dev.asmgrade.cpu.jit.Facts.Pointer;
import dev.asmgrade.cpu.jit.Term.Computed;
import dev.asmgrade.cpu.jit.Term.Constant;
import dev.asmgrade.cpu.jit.Term.Local;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/**
 * Compiles loads and stores, straight on the arrays of a segment. The JVM's own bounds check keeps them in its window.
 * Accesses near one pointer, such as those to a stack frame, share the work of locating it and of testing the states.
 */
final class MemoryAccesses {

    private static final String BY_ADDRESS = "(L" + Bytecode.HOME + "Cpu;JI";

    /** Stands for a local that holds zero, from which constant addresses count. */
    private static final int ABSOLUTE = -1;

    private static final int NEAR = 1 << 14;

    /** One remainder of a narrow access may be chance, until it has been seen this often. */
    private static final int CONVINCING_RUNS = 8;

    /**
     * Where an access goes: so many words from the index in a local.
     *
     * @param offset its first byte in the word, or -1 if that is in the low bits of the local {@link #distance}
     */
    private record Place(
            Window window,
            int index,
            int word,
            int offset,
            @Nullable Anchor anchor) {}

    private final Bytecode code;
    private final int addressBits;
    private final Map<Integer, FixedWindow> fixed;
    private final Map<Integer, Window> windows = new HashMap<>();
    private final List<Integer> anchorLocals = new ArrayList<>();
    private final Window anyWindow;
    private final int distance;
    private final int index;
    private int anchors;

    MemoryAccesses(Bytecode code, int addressBits, Map<Integer, FixedWindow> fixed) {
        this.fixed = fixed;
        this.code = code;
        this.addressBits = addressBits;
        this.anyWindow = new Window(code, null);
        this.distance = code.newLocal();
        this.index = code.newLocal();
    }

    /** Fetches the segment that an instruction is expected to access. */
    void prepare(Profile profile) {
        if (profile.segment >= 0 && !profile.irregular && !windows.containsKey(profile.segment)) {
            Window window = new Window(code, fixed.get(profile.segment));
            windows.put(profile.segment, window);
            window.open(new Constant((long) profile.segment << 24));
        }
    }

    /** The local that an address is a constant away from, {@link #ABSOLUTE}, or null if it has no such form. */
    private @Nullable Integer baseOf(Term address) {
        if (address instanceof Computed sum) {
            boolean displaced = sum.operation() == Operation.ADD && sum.y() instanceof Constant;
            return displaced && sum.mask() == Integers.mask(addressBits) && sum.x() instanceof Local base
                    ? base.index()
                    : null;
        }
        return address instanceof Local local
                ? Integer.valueOf(local.index())
                : address instanceof Constant ? Integer.valueOf(ABSOLUTE) : null;
    }

    private long displacementOf(Term address) {
        Term constant = address instanceof Computed sum ? sum.y() : address instanceof Constant ? address : Term.ZERO;
        return Integers.signExtend(constant.possible(), addressBits);
    }

    private @Nullable Pointer pointerTo(Term address, Facts facts) {
        Pointer base = facts.pointers.get(baseOf(address));
        long offset = base == null ? NEAR : base.offset() + displacementOf(address);
        return base == null || offset <= -NEAR || offset >= NEAR ? null : new Pointer(base.anchor(), offset);
    }

    /** Notes that a local is given a value, or one of which nothing is known. */
    void assigned(int local, @Nullable Term value, Facts facts) {
        Pointer pointer = value == null || value instanceof Constant ? null : pointerTo(value, facts);
        if (pointer == null) {
            facts.pointers.remove(local);
        } else {
            facts.pointers.put(local, pointer);
        }
    }

    /** One access by an instruction, whose address is cheap to compute. */
    record Access(Term address, int size, Profile profile, boolean first, boolean inFrame) {
        /** The address modulo 8, if that is a good bet; else -1. */
        int remainder() {
            if (size == 8 || address instanceof Constant) {
                return size == 8 ? 0 : (int) address.possible() & 8 - size;
            }
            boolean convincing = inFrame || profile.runs >= CONVINCING_RUNS;
            return first && convincing && Integer.bitCount(profile.remainders) == 1
                    ? Integer.numberOfTrailingZeros(profile.remainders)
                    : -1;
        }
    }

    private Place locate(Access access, Facts facts) {
        Term address = access.address();
        int segment = access.profile().segment;
        Window window = windows.getOrDefault(segment, anyWindow);
        Pointer known = pointerTo(address, facts);
        if (known != null && known.anchor().segment == segment && (known.offset() & (access.size() - 1)) == 0) {
            Anchor anchor = known.anchor();
            return new Place(window, anchor.local, (int) (known.offset() >> 3), (int) known.offset() & 7, anchor);
        }
        if (segment < 0) {
            window.open(address);
        }
        int remainder = access.remainder();
        Integer base = baseOf(address);
        Anchor anchor = remainder < 0 || segment < 0 || base == null ? null : newAnchor(segment, facts);
        window.pushDistance(Term.of(Operation.ADD, address, -Math.max(0, remainder)));
        code.emit(Opcodes.DUP2, Opcodes.L2I);
        if (remainder < 0) {
            code.emit(Opcodes.DUP);
            code.local(Opcodes.ISTORE, distance);
        }
        code.emit(Opcodes.ICONST_3, Opcodes.IUSHR);
        code.local(Opcodes.ISTORE, anchor == null ? index : anchor.local);
        if (remainder < 0 && access.size() == 1) {
            code.pushInt(Integer.SIZE);
            code.emit(Opcodes.LUSHR, Opcodes.L2I);
        } else {
            code.and(-1L << 31 | (remainder < 0 ? access.size() - 1 : 7));
            code.emit(Opcodes.LCONST_0, Opcodes.LCMP);
        }
        code.jump(Opcodes.IFNE, code.exit);
        if (anchor != null) {
            facts.pointers.put(base, new Pointer(anchor, remainder - displacementOf(address)));
        }
        return new Place(window, anchor == null ? index : anchor.local, 0, remainder, anchor);
    }

    private Anchor newAnchor(int segment, Facts facts) {
        List<Integer> free = new ArrayList<>(anchorLocals);
        for (Pointer pointer : facts.pointers.values()) {
            free.remove(Integer.valueOf(pointer.anchor().local));
        }
        if (free.isEmpty()) {
            free.add(code.newLocal());
            anchorLocals.addAll(free);
        }
        return new Anchor(segment, free.get(0), anchors++);
    }

    private void pushIndex(Place place) {
        code.local(Opcodes.ILOAD, place.index());
        if (place.word() != 0) {
            code.pushInt(place.word());
            code.emit(Opcodes.IADD);
        }
    }

    private void pushOffset(Place place) {
        if (place.offset() >= 0) {
            code.pushInt(place.offset());
        } else {
            code.local(Opcodes.ILOAD, distance);
            code.pushInt(7);
            code.emit(Opcodes.IAND);
        }
    }

    /** Shifts the long on the stack by the place's offset. */
    private void shift(int opcode, Place place) {
        if (place.offset() > 0) {
            code.pushInt(8 * place.offset());
            code.emit(opcode);
        } else if (place.offset() < 0) {
            code.local(Opcodes.ILOAD, distance);
            code.emit(Opcodes.ICONST_3, Opcodes.ISHL, opcode);
        }
    }

    /**
     * Pushes some bits of the place's state, which the caller will see to be clear; false if they are known to be.
     *
     * @param clear where to go instead if a quicker test shows that they are
     */
    private boolean pushState(Place place, int bits, Facts facts, @Nullable Label clear) {
        int placed = bits << Math.max(0, place.offset());
        if (place.anchor() != null) {
            long key = Facts.key(place.anchor(), place.word());
            int known = facts.clearStates.getOrDefault(key, 0);
            facts.clearStates.put(key, known | placed);
            if ((placed & ~known) == 0) {
                return false;
            }
        }
        if (place.offset() < 0 && clear != null) {
            pushWholeState(place);
            if (bits <= 0xff) {
                code.emit(Opcodes.I2B);
            }
            code.jump(Opcodes.IFEQ, clear);
        }
        pushWholeState(place);
        if (place.offset() < 0) {
            pushOffset(place);
            code.emit(Opcodes.ISHR);
        }
        if (placed != 0xffff) {
            code.pushInt(placed);
            code.emit(Opcodes.IAND);
        }
        return true;
    }

    private void pushWholeState(Place place) {
        place.window().pushStates();
        pushIndex(place);
        code.emit(Opcodes.CALOAD);
    }

    private void pushAddress(Access access) {
        code.local(Opcodes.ALOAD, Bytecode.CPU);
        code.push(access.address());
        code.pushInt(access.size());
    }

    /** Pushes defined memory. Only an access that is known to be irregular may also read undefined bytes. */
    void load(Access access, Facts facts) {
        if (access.profile().irregular) {
            pushAddress(access);
            code.call(Opcodes.INVOKESTATIC, "Region", "load", BY_ADDRESS + ")J", 200);
            return;
        }
        Place place = locate(access, facts);
        Label defined = new Label();
        if (pushState(place, (1 << access.size()) - 1, facts, defined)) {
            code.jump(Opcodes.IFNE, code.exit);
            code.method.visitLabel(defined);
        }
        pushValue(place, access.size());
    }

    private void pushValue(Place place, int size) {
        place.window().pushWords();
        pushIndex(place);
        code.emit(Opcodes.LALOAD);
        shift(Opcodes.LUSHR, place);
        code.and(place.offset() + size == 8 && place.offset() >= 0 ? -1 : Integers.mask(8 * size));
    }

    /** Pushes memory, and then its state. */
    void restore(Access access, Facts facts) {
        if (access.profile().irregular) {
            pushAddress(access);
            code.call(Opcodes.INVOKESTATIC, "Region", "peek", BY_ADDRESS + ")J", 0);
            pushAddress(access);
            code.call(Opcodes.INVOKESTATIC, "Region", "undefinedBytes", BY_ADDRESS + ")I", 0);
            return;
        }
        Place place = locate(access, facts);
        pushValue(place, access.size());
        pushWholeState(place);
        pushOffset(place);
        code.emit(Opcodes.ISHR);
        code.pushInt(((1 << access.size()) - 1) * 0x101);
        code.emit(Opcodes.IAND);
    }

    /** Stores a value. If it may have undefined bytes, {@code undefined} gives its register's four {@link Parts}. */
    void store(Access access, Term value, @Nullable Term undefined, Facts facts) {
        if (undefined != null) {
            facts.clearStates.clear();
        }
        if (access.profile().irregular) {
            pushAddress(access);
            code.push(value);
            code.push(undefined == null ? Term.ZERO : undefined);
            code.call(Opcodes.INVOKESTATIC, "Region", "store", BY_ADDRESS + "JJ)V", 200);
            return;
        }
        Place place = locate(access, facts);
        Label settled = new Label();
        if (pushState(place, ((1 << access.size()) - 1) * 0x101, facts, undefined == null ? settled : null)) {
            settle(place, access.size(), undefined, settled);
        }
        if (undefined != null) {
            facts.clearStates.clear();
        }
        long mask = Integers.mask(8 * access.size());
        place.window().pushWords();
        pushIndex(place);
        if (access.size() < 8) {
            code.emit(Opcodes.DUP2, Opcodes.LALOAD);
            if (place.offset() >= 0) {
                code.and(~(mask << (8 * place.offset())));
            } else {
                code.pushLong(mask);
                shift(Opcodes.LSHL, place);
                code.pushLong(-1);
                code.emit(Opcodes.LXOR, Opcodes.LAND);
            }
        }
        code.push(Term.masked(value, mask));
        if (access.size() < 8) {
            shift(Opcodes.LSHL, place);
            code.emit(Opcodes.LOR);
        }
        code.emit(Opcodes.LASTORE);
    }

    /** Changes the place's state, unless the bits of it on the stack are clear and the value is defined. */
    private void settle(Place place, int size, @Nullable Term undefined, Label settled) {
        if (undefined != null) {
            code.push(undefined);
            code.emit(Opcodes.L2I, Opcodes.IOR);
        }
        code.jump(Opcodes.IFEQ, settled);
        place.window().pushSegment();
        pushIndex(place);
        pushOffset(place);
        code.pushInt((1 << size) - 1);
        if (undefined == null) {
            code.call(Opcodes.INVOKESTATIC, "Region", "define", "(" + Window.SEGMENT + "III)V", 15);
        } else {
            code.push(undefined);
            code.call(Opcodes.INVOKESTATIC, "Region", "mark", "(" + Window.SEGMENT + "IIIJ)V", 60);
        }
        code.method.visitLabel(settled);
    }
}

package dev.asmgrade.grading;

import dev.asmgrade.abi.CType;
import dev.asmgrade.abi.Place;
import dev.asmgrade.abi.Struct;
import dev.asmgrade.cpu.Cpu;
import dev.asmgrade.cpu.Float80;
import dev.asmgrade.cpu.Memory;
import dev.asmgrade.exercise.Action;
import dev.asmgrade.exercise.Slot;
import dev.asmgrade.exercise.Value;
import dev.asmgrade.runtime.Block;
import dev.asmgrade.runtime.Machine;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.x86.Register;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Puts a case's values into the machine. Each array, string and struct gets a guarded block of its own. */
final class GivenValues {
    private static final int ALIGNMENT = 16;

    /** Memory that the case filled, for {@code changes} and for showing it by its type. */
    record Region(String owner, long address, long size, CType element) {}

    private interface Target {
        void write(int offset, int size, long bits);
    }

    private final Machine machine;
    private final Build build;
    private final Bindings bindings;
    private final List<Region> regions = new ArrayList<>();
    private final List<Runnable> forwardReferences = new ArrayList<>();
    private final Set<String> referenced = new HashSet<>();
    private String owner = "";
    private Block.Family family = Block.Family.ARGUMENT;
    private long capacity;

    GivenValues(Machine machine, Build build, Bindings bindings) {
        this.machine = machine;
        this.build = build;
        this.bindings = bindings;
    }

    List<Region> regions() {
        return regions;
    }

    /** Whether another given value is made from this name, and so may be a second way to its block. */
    boolean isReferenced(String name) {
        return referenced.contains(name);
    }

    /** An array declared without a length is as long as what is given for it. */
    static long sizeOf(Slot.InGlobal global) {
        return global.type().size() > 0
                ? global.type().size()
                : Math.max(1, global.value().size(((CType.Array) global.type()).element()));
    }

    /** Builds what the arguments point at, binds their names, and gives their bytes. */
    List<byte[]> arguments(List<Action.Argument> arguments) {
        List<byte[]> all = arguments.stream().map(this::argument).toList();
        for (Runnable reference : forwardReferences) {
            reference.run();
            for (int i = 0; i < all.size(); i++) {
                bind(arguments.get(i), all.get(i));
            }
        }
        forwardReferences.clear();
        return all;
    }

    private void bind(Action.Argument argument, byte[] bytes) {
        long bits = Place.word(bytes, 0, 8);
        bindings.set(argument.name(), argument.type() instanceof CType.Int integer ? integer.extend(bits) : bits);
    }

    private byte[] argument(Action.Argument argument) {
        owner = argument.name();
        family = argument.family();
        capacity = argument.capacity();
        byte[] bytes = bytes(argument.value(), argument.type().size());
        bind(argument, bytes);
        family = Block.Family.ARGUMENT;
        capacity = 0;
        return bytes;
    }

    /** Sets a global at once; for a register, gives what sets it, since a call's registers are set last. */
    Runnable prepare(Slot slot) {
        Cpu cpu = machine.cpu();
        if (slot instanceof Slot.InGlobal global) {
            owner = global.name();
            long address = build.address(machine, global.name());
            if (!cpu.memory().isWritable(address, sizeOf(global))) {
                throw machine.halt(Finding.error(
                                Kind.LINK,
                                "the case cannot set `" + global.name() + "`, which is not in writable memory")
                        .help("define it in `.data` or `.bss`"));
            }
            write(slot.value(), (offset, size, bits) -> cpu.memory().write(address + offset, size, bits), 0);
            return () -> {};
        }
        owner = "";
        byte[] bytes = bytes(slot.value(), 16);
        if (slot.value() instanceof Value.Any) {
            return () -> {};
        } else if (slot instanceof Slot.InFlag flag) {
            return () -> cpu.write(flag.flag(), bytes[0] != 0);
        }
        Register register = ((Slot.InRegister) slot).register();
        return () -> {
            for (int half = 0; half < 2 && register.isXmm(); half++) {
                cpu.writeXmm(register, half, 8, Place.word(bytes, 8 * half, 8));
            }
            if (!register.isXmm()) {
                cpu.write(register, Place.word(bytes, 0, 8));
            }
        };
    }

    private byte[] bytes(Value value, int size) {
        byte[] bytes = new byte[size];
        write(value, (offset, width, bits) -> System.arraycopy(Place.bytes(bits), 0, bytes, offset, width), 0);
        return bytes;
    }

    private void write(Value value, Target target, int offset) {
        if (value instanceof Value.Whole whole) {
            target.write(offset, whole.type().size(), whole.bits());
        } else if (value instanceof Value.Real real && real.type().isExtended()) {
            target.write(offset, 8, Float80.of(real.value()).significand());
            target.write(offset + 8, 2, Float80.of(real.value()).signAndExponent());
        } else if (value instanceof Value.Real real) {
            int size = real.type().size();
            target.write(
                    offset,
                    size,
                    size == 4
                            ? Float.floatToRawIntBits((float) real.value())
                            : Double.doubleToRawLongBits(real.value()));
        } else if (value instanceof Value.Name name) {
            referenced.add(name.name());
            Runnable reference = () -> target.write(
                    offset,
                    Math.min(8, name.type().size()),
                    Objects.requireNonNullElse(bindings.get(name.name()), 0L) + name.offset());
            reference.run();
            if (bindings.get(name.name()) == null) {
                forwardReferences.add(reference);
            }
        } else if (value instanceof Value.Address address) {
            target.write(offset, address.type().size(), build.address(machine, address.symbol()) + address.offset());
        } else if (value instanceof Value.Pointee pointee) {
            target.write(offset, pointee.type().size(), place(pointee));
        } else if (value instanceof Value.Elements array) {
            for (int i = 0; i < array.items().size(); i++) {
                Value item = array.items().get(i);
                int size = array.element().size();
                for (long at = array.element() instanceof CType.Array row ? item.size(row.element()) : size;
                        at < size && !(item instanceof Value.Any);
                        at++) {
                    target.write(offset + i * size + (int) at, 1, 0);
                }
                write(item, target, offset + i * size);
            }
        } else if (value instanceof Value.Fields fields) {
            writeFields(fields, target, offset);
        } else if (value instanceof Value.Text || value instanceof Value.Bytes) {
            byte[] bytes = value instanceof Value.Text text ? text.bytes() : ((Value.Bytes) value).bytes();
            for (int i = 0; i < value.size(CType.VOID); i++) {
                target.write(offset + i, 1, i < bytes.length ? bytes[i] : 0);
            }
        }
    }

    /** As in a C initialiser, what is left out is zero. Padding, and a field given as {@code _}, stay undefined. */
    private void writeFields(Value.Fields fields, Target target, int offset) {
        for (Struct.Field field : fields.type().fields()) {
            boolean unset = false;
            for (Value.Member member : fields.members()) {
                unset |= member.field() == field
                        && (member.value() instanceof Value.Any || member.value() instanceof Value.Fields);
            }
            for (int i = 0; i < field.type().size() && !unset; i++) {
                target.write(offset + field.offset() + i, 1, 0);
            }
        }
        for (Value.Member member : fields.members()) {
            write(member.value(), target, offset + member.field().offset());
        }
    }

    private long place(Value.Pointee pointee) {
        CType element = pointee.target() instanceof Value.Elements array
                ? array.element()
                : pointee.type().target();
        long size = capacity > 0
                ? capacity * Math.max(1, element.size())
                : pointee.target().size(element);
        capacity = 0;
        int word = machine.arch().wordSize();
        int cookie = family.cookieSize(element, machine.arch());
        long address = machine.heap()
                        .place(cookie + size, Math.max(ALIGNMENT, element.alignment()), family, Block.Maker.CASE)
                        .address()
                + cookie;
        Memory memory = machine.cpu().memory();
        if (cookie > 0) {
            memory.write(address - word, word, size / element.size());
        }
        regions.add(new Region(owner, address, size, element));
        write(pointee.target(), (offset, width, bits) -> memory.write(address + offset, width, bits), 0);
        return address;
    }
}

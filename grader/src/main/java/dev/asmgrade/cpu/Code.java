package dev.asmgrade.cpu;

import dev.asmgrade.cpu.ir.Flow;
import dev.asmgrade.cpu.ir.Instruction;
import dev.asmgrade.cpu.ir.Op;
import dev.asmgrade.cpu.ir.Slot;
import dev.asmgrade.cpu.isa.Translator;
import dev.asmgrade.image.Area;
import dev.asmgrade.image.Image;
import dev.asmgrade.image.Owner;
import dev.asmgrade.image.Section;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** An image's instructions, each translated when it is first asked for. */
final class Code implements LongFunction<Instruction> {
    /** A computed jump remembers this many of its targets. */
    private static final int MOST_TARGETS = 64;

    private static final int MOST_INSTRUCTIONS = 150_000;

    private final Image image;
    private final Set<Long> stops;
    private final Translator translator;
    private final List<Instruction> translated = new ArrayList<>();

    /** Open addressing, since each return from the library looks an address up. */
    private @Nullable Instruction[] table = new Instruction[128];

    Code(Image image, Set<Long> stops) {
        this.image = image;
        this.stops = stops;
        this.translator = new Translator(image);
    }

    /** Whether the translations take so much memory that they should be forgotten. */
    boolean isFull() {
        return translated.size() > MOST_INSTRUCTIONS;
    }

    /** The same code, with nothing translated. */
    Code emptied() {
        return new Code(image, stops);
    }

    List<Instruction> translated() {
        return translated;
    }

    /** The instruction at an address. */
    @Override
    public Instruction apply(long address) {
        Instruction instruction = table[placeOf(address)];
        return instruction != null ? instruction : translate(address);
    }

    private int placeOf(long address) {
        int place = (int) (address * 0x9e3779b97f4a7c15L >>> 40);
        Instruction held;
        do {
            place = (place + 1) & (table.length - 1);
            held = table[place];
        } while (held != null && held.address != address);
        return place;
    }

    private Instruction translate(long address) {
        Section section = image.sectionAt(address);
        boolean stop = stops.contains(address) || Area.LIBRARY_CODE.contains(image.arch(), address);
        Instruction instruction = new Instruction(address, section == null ? Owner.LIBRARY : section.owner(), stop);
        if (section != null && section.executable() && !section.writable()) {
            translator.translate(section, instruction);
        }
        if (2 * translated.size() >= table.length) {
            table = new Instruction[4 * table.length];
            for (Instruction earlier : translated) {
                table[placeOf(earlier.address)] = earlier;
            }
        }
        translated.add(instruction);
        table[placeOf(address)] = instruction;
        return instruction;
    }

    int registersWrittenBy(long function) {
        Set<Long> seen = new HashSet<>();
        Deque<Long> pending = new ArrayDeque<>(List.of(function));
        int written = 0;
        while (!pending.isEmpty()) {
            Instruction instruction = apply(pending.pop());
            if (!seen.add(instruction.address) || instruction.flow == Flow.RETURN) {
                continue;
            }
            switch (instruction.flow) {
                case NEXT -> pending.push(instruction.end);
                case JUMP -> pending.push(instruction.targetAddress);
                case BRANCH, CALL -> pending.addAll(List.of(instruction.end, instruction.targetAddress));
                default -> {
                    return -1;
                }
            }
            for (Op op : instruction.ops) {
                int slot = op.target();
                written |= slot >= Slot.RESULT ? 0 : 1 << (slot < Slot.VECTORS ? slot : 16 + (slot - Slot.VECTORS) / 2);
            }
        }
        return written;
    }

    Instruction next(Instruction from) {
        if (from.next == null) {
            from.next = apply(from.end);
        }
        return from.next;
    }

    Instruction target(Instruction from) {
        if (from.target == null) {
            from.target = apply(from.targetAddress);
        }
        return from.target;
    }

    Instruction computedTarget(Instruction from, long address) {
        Instruction[] known = from.computedTargets;
        Instruction target = apply(address);
        for (Instruction earlier : known) {
            if (earlier == target) {
                return target;
            }
        }
        if (known.length < MOST_TARGETS) {
            from.computedTargets = Arrays.copyOf(known, known.length + 1);
            from.computedTargets[known.length] = target;
        }
        return target;
    }
}

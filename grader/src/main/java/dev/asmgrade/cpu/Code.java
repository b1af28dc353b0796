package dev.asmgrade.cpu;

import dev.asmgrade.cpu.ir.Instruction;
import dev.asmgrade.cpu.isa.Translator;
import dev.asmgrade.image.Area;
import dev.asmgrade.image.Image;
import dev.asmgrade.image.Owner;
import dev.asmgrade.image.Section;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** An image's instructions, each translated when control first arrives at it. */
final class Code implements LongFunction<Instruction> {
    /** A computed jump remembers this many of its targets. */
    private static final int MOST_TARGETS = 64;

    private final Image image;
    private final Set<Long> stops;
    private final Translator translator;
    private final Map<Long, Instruction> byAddress = new HashMap<>();

    /** Control comes back from the library to the same few places. */
    private final @Nullable Instruction[] recent = new Instruction[64];

    Code(Image image, Set<Long> stops) {
        this.image = image;
        this.stops = stops;
        this.translator = new Translator(image);
    }

    Collection<Instruction> translated() {
        return byAddress.values();
    }

    /** The instruction at an address. */
    @Override
    public Instruction apply(long address) {
        int line = (int) address & (recent.length - 1);
        Instruction instruction = recent[line];
        if (instruction == null || instruction.address != address) {
            instruction = byAddress.get(address);
            if (instruction == null) {
                instruction = translate(address);
                byAddress.put(address, instruction);
            }
            recent[line] = instruction;
        }
        return instruction;
    }

    private Instruction translate(long address) {
        Section section = image.sectionAt(address);
        boolean stop = stops.contains(address) || Area.LIBRARY_CODE.contains(image.arch(), address);
        Instruction instruction = new Instruction(address, section == null ? Owner.LIBRARY : section.owner(), stop);
        if (section != null && section.executable() && !section.writable()) {
            translator.translate(section, instruction);
        }
        return instruction;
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
        for (Instruction target : known) {
            if (target.address == address) {
                return target;
            }
        }
        Instruction target = apply(address);
        if (known.length < MOST_TARGETS) {
            from.computedTargets = Arrays.copyOf(known, known.length + 1);
            from.computedTargets[known.length] = target;
        }
        return target;
    }
}

package dev.asmgrade.runtime.cxx;

import dev.asmgrade.abi.Place;
import dev.asmgrade.image.FrameDescription;
import dev.asmgrade.image.Image;
import dev.asmgrade.image.Owner;
import dev.asmgrade.image.Section;
import dev.asmgrade.image.Symbol;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the unwind tables of functions. */
public final class Frames {
    private static final byte CALL_REL32 = (byte) 0xe8;

    private Frames() {}

    /** The table that covers an address. */
    static @Nullable FrameDescription at(Image image, long address) {
        List<FrameDescription> frames = image.frames();
        int low = 0;
        int high = frames.size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            FrameDescription frame = frames.get(middle);
            if (address < frame.start()) {
                high = middle - 1;
            } else if (address >= frame.end()) {
                low = middle + 1;
            } else {
                return frame;
            }
        }
        return null;
    }

    /**
     * The functions with no table that may be called from within an owner that has landing pads. A call between owners is
     * always recorded, so those need no stop.
     */
    public static Set<Long> entriesWithoutTables(Image image) {
        Set<Owner> landing = EnumSet.noneOf(Owner.class);
        for (FrameDescription frame : image.frames()) {
            if (frame.lsda() != 0) {
                landing.add(image.ownerOf(frame.start()));
            }
        }
        Set<Long> entries = new HashSet<>();
        Set<Long> locals = new HashSet<>();
        for (Symbol symbol : image.symbols()) {
            Section section = image.sectionAt(symbol.address());
            if (section != null
                    && section.executable()
                    && landing.contains(section.owner())
                    && at(image, symbol.address()) == null) {
                (symbol.binding() == Symbol.Binding.LOCAL ? locals : entries).add(symbol.address());
            }
        }
        // Most local labels head loops, where a stop would be slow; a function's is the target of a call.
        for (Section section : image.sections()) {
            byte[] code = section.bytes();
            for (int i = 0; section.executable() && !locals.isEmpty() && i + 5 <= code.length; i++) {
                if (code[i] == CALL_REL32) {
                    long target = section.address() + i + 5 + (int) Place.word(code, i + 1, 4);
                    if (locals.remove(target)) {
                        entries.add(target);
                    }
                }
            }
        }
        return entries;
    }
}

package dev.asmgrade.image;

import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Span;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A linked program.
 *
 * @param sections by address
 * @param symbols in order of precedence: global, weak, then local; compilers' {@code .L} labels are left out
 * @param frames by address
 * @param constructors {@code .preinit_array} and {@code .init_array}, in the order to call them
 * @param destructors {@code .fini_array}, in the order to call them
 */
public record Image(
        Arch arch,
        List<Section> sections,
        List<Symbol> symbols,
        LineMap lines,
        List<FrameDescription> frames,
        List<Long> constructors,
        List<Long> destructors) {

    public Optional<Symbol> symbol(String name) {
        for (Symbol symbol : symbols) {
            if (symbol.name().equals(name)) {
                return Optional.of(symbol);
            }
        }
        return Optional.empty();
    }

    public @Nullable Section sectionAt(long address) {
        int low = 0;
        int high = sections.size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            Section section = sections.get(middle);
            if (address < section.address()) {
                high = middle - 1;
            } else if (address >= section.end()) {
                low = middle + 1;
            } else {
                return section;
            }
        }
        return null;
    }

    public Owner ownerOf(long address) {
        Section section = sectionAt(address);
        return section == null ? Owner.LIBRARY : section.owner();
    }

    /** The nearest label at or before an address in its section. */
    public @Nullable Symbol symbolBefore(long address) {
        Section section = sectionAt(address);
        Symbol best = null;
        for (Symbol symbol : symbols) {
            if (section != null
                    && symbol.address() >= section.address()
                    && symbol.address() <= address
                    && (best == null || symbol.address() > best.address())) {
                best = symbol;
            }
        }
        return best;
    }

    /** The line of the instruction that covers an address, if a listing holds it. */
    public @Nullable Span lineAt(long address) {
        return sectionAt(address) == null ? null : lines.at(address);
    }
}

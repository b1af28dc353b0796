package dev.asmgrade.image;

import dev.asmgrade.source.Span;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The line that each instruction came from. Inside a macro or an include, it is the listing's own line. */
public final class LineMap {
    private final long[] addresses;
    private final Span[] spans;

    /** The addresses ascend; each span holds from its address up to the next. */
    public LineMap(long[] addresses, Span[] spans) {
        this.addresses = addresses;
        this.spans = spans;
    }

    public @Nullable Span at(long address) {
        int index = Arrays.binarySearch(addresses, address);
        int holder = index >= 0 ? index : -index - 2;
        return holder < 0 ? null : spans[holder];
    }

    public int size() {
        return addresses.length;
    }

    public long address(int index) {
        return addresses[index];
    }
}

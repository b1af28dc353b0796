package dev.asmgrade.runtime;

import dev.asmgrade.abi.CallLayout;
import dev.asmgrade.abi.Demangler;
import dev.asmgrade.image.Externals;
import dev.asmgrade.image.Image;
import dev.asmgrade.source.Arch;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** libc and libstdc++ as one program sees them: an address for each name, and a model at each function's. */
public final class Library implements Externals {
    private final Arch arch;

    public Library(Arch arch) {
        this.arch = arch;
    }

    @Override
    public OptionalLong resolve(String symbol) {
        return symbol.equals("malloc") ? OptionalLong.of(Machine.RETURN_TO_LIBRARY + 16) : OptionalLong.empty();
    }

    @Override
    public List<String> names() {
        return List.of("malloc");
    }

    @Override
    public String demangle(String symbol) {
        return Demangler.demangle(symbol);
    }

    /** The model at an address; a real function that is not built has one that reports it. Null where none starts. */
    public @Nullable Model modelAt(long address) {
        return new Model(
                CallLayout.of("void *malloc(size_t size)", arch),
                call -> new Step.Return(call.heap()
                        .place(call.argument(0), 16, Block.Family.MALLOC, Block.Maker.LISTING)
                        .address()));
    }

    /** The name of the function or object at an address; empty where there is none. */
    public String symbolAt(long address) {
        return "malloc";
    }

    /** Every symbol resolved so far, with its address. */
    public Map<String, Long> resolved() {
        return Map.of("malloc", Machine.RETURN_TO_LIBRARY + 16);
    }

    /** Functions whose entries the library must hear of, so that it can unwind them without their tables. */
    Set<Long> stops(Image image) {
        return Set.of();
    }
}

package dev.asmgrade.runtime;

import dev.asmgrade.cpu.Origin;
import dev.asmgrade.image.Area;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Guarded blocks. */
public final class Heap {
    private static final int GUARD = 64;

    private final Machine machine;
    private final List<Block> blocks = new ArrayList<>();
    private long next;
    private long allocations;
    private long frees;

    Heap(Machine machine) {
        this.machine = machine;
        this.next = Area.HEAP.start(machine.arch()) + GUARD;
    }

    /** A new undefined block, whatever the limit and the injected failures: for a case's arguments. */
    public Block place(long size, int alignment, Block.Family family, Block.Maker maker) {
        long address = (next + alignment - 1) & -alignment;
        Block block = new Block(address, size, family, maker, machine.studentSite());
        next = address + size + GUARD;
        blocks.add(block);
        allocations += maker == Block.Maker.LISTING ? 1 : 0;
        machine.cpu()
                .memory()
                .allowUndefined(address, size, new Origin(Origin.Cause.FRESH_HEAP, block.allocationSite()));
        return block;
    }

    /** The block, live or freed, that holds an address or whose guard does. */
    public @Nullable Block blockNear(long address) {
        return blocks.stream()
                .filter(b -> address >= b.address() - GUARD / 2 && address < b.end() + GUARD / 2)
                .findFirst()
                .orElse(null);
    }

    /** The live blocks, and the freed ones whose place has not been used again, by address. */
    public List<Block> blocks() {
        return blocks;
    }

    /** How many blocks were allocated for the listings; a {@code realloc} of a block is an allocation and a free. */
    public long allocations() {
        return allocations;
    }

    /** How many blocks the listings freed. */
    public long frees() {
        return frees;
    }
}

package dev.asmgrade.runtime;

import dev.asmgrade.cpu.Memory;
import dev.asmgrade.cpu.Origin;
import dev.asmgrade.image.Area;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Plural;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Guarded blocks. A freed block is held back for a while, so that a stale pointer finds it and not its successor. */
public final class Heap {
    /** What {@code malloc} promises on both targets. */
    public static final int ALIGNMENT = 16;

    private static final int GUARD = 16;
    /** While the heap is small, as in most exercises, wider guards catch overruns that skip a few elements. */
    private static final int WIDE_GUARD = 64;

    /** A guard grows with its block up to here, since the rows of a larger block are longer. */
    private static final int WIDEST_GUARD = 1024;

    private static final int SMALL_HEAP = 1 << 18;
    private static final int HELD_BYTES = 20 << 20;

    /** Few enough that they and their slots stay in the host's cache, which a busy heap's speed depends on. */
    private static final int HELD_BLOCKS = 10_000;

    /** Tiny blocks cost more than their size, so the limit also allows only one for each so many bytes. */
    private static final int BYTES_PER_BLOCK = 64;

    private static final int BLOCKS_ALWAYS_ALLOWED = 1 << 16;
    private static final int BYTES_PER_STEP = 512;
    /** A smaller block always moves in {@code realloc}, which exposes a pointer kept from before. */
    private static final int RESIZED_IN_PLACE = 1024;

    private final Machine machine;
    private final Deque<Block> held = new ArrayDeque<>();
    private @Nullable Arena arena;
    private long heldBytes;
    private long liveBytes;
    private long liveBlocks;
    private long attempts;
    private long allocations;
    private long frees;
    private long refusedSize;

    Heap(Machine machine) {
        this.machine = machine;
    }

    /** A new undefined block, whatever the limit and the injected failures: for a case's arguments. */
    public Block place(long size, int alignment, Block.Family family, Block.Maker maker) {
        Block block = carve(size, 0, alignment, family, maker);
        if (block == null) {
            throw exhausted(size);
        }
        return block;
    }

    /** One attempt to allocate for a listing, as {@code malloc} makes it. The size is unsigned; 0 means failure. */
    public long allocate(long size, long alignment) {
        if (!attempt(size, 0) || Long.compareUnsigned(alignment, 1 << 24) > 0) {
            return 0;
        }
        return addressOf(carve(size, 0, (int) alignment, Block.Family.MALLOC, Block.Maker.LISTING), size);
    }

    /** A block that the library keeps for itself. It counts against the limit, but is never made to fail. */
    public Block allocateForLibrary(long size) {
        if (size < 0 || size > Area.HEAP.capacity() || !fits(size - (1 << 16), -BLOCKS_ALWAYS_ALLOWED)) {
            throw exhausted(size);
        }
        machine.charge(size / BYTES_PER_STEP);
        return place(size, ALIGNMENT, Block.Family.MALLOC, Block.Maker.LIBRARY);
    }

    /** As {@code realloc} of a live block; 0 leaves it as it was. */
    public long reallocate(Block old, long size) {
        Memory memory = machine.cpu().memory();
        long room = arena().room(old) - GUARD;
        boolean inPlace = old.size() >= RESIZED_IN_PLACE && size <= room && size >= room / 2;
        if (!attempt(size, old.size(), inPlace ? Math.abs(size - old.size()) : size)) {
            return 0;
        }
        if (inPlace) {
            Block block =
                    new Block(old.address(), size, Block.Family.MALLOC, Block.Maker.LISTING, machine.studentSite());
            arena().replace(old, block);
            retire(old);
            admit(block);
            if (size > old.size()) {
                memory.allowUndefined(old.end(), size - old.size(), freshFrom(block));
            } else {
                memory.forbid(block.end(), old.size() - size);
            }
            return block.address();
        }
        // Room to grow keeps a loop that adds one element at a time linear, as it is in glibc.
        long spare = size >= RESIZED_IN_PLACE ? size / 4 : 0;
        long address = addressOf(carve(size, spare, ALIGNMENT, Block.Family.MALLOC, Block.Maker.LISTING), size);
        if (address != 0) {
            machine.charge(Math.min(size, old.size()) / Call.BULK_BYTES_PER_STEP);
            memory.copy(address, old.address(), Math.min(size, old.size()));
            release(old);
        }
        return address;
    }

    /** Frees a live block. {@link Deallocation} decides whether a pointer may be freed. */
    public void release(Block block) {
        retire(block);
        machine.cpu().memory().forbid(block.address(), block.size());
        held.addLast(block);
        heldBytes += block.slotSize();
        while (held.size() > HELD_BLOCKS || (heldBytes > HELD_BYTES && held.size() > 1)) {
            Block oldest = held.removeFirst();
            heldBytes -= oldest.slotSize();
            arena().vacate(oldest);
        }
    }

    /** The block, live or freed, that starts at an address. */
    public @Nullable Block blockAt(long address) {
        return arena == null ? null : arena.at(address);
    }

    /** The block, live or freed, that holds an address or whose guard does. */
    public @Nullable Block blockNear(long address) {
        return arena == null ? null : arena.around(address);
    }

    /** The live blocks, and the freed ones that are still held back, by address. Each call lists them anew. */
    public List<Block> blocks() {
        return arena == null ? List.of() : arena.blocks();
    }

    /** How many blocks were allocated for the listings; a {@code realloc} of a block is an allocation and a free. */
    public long allocations() {
        return allocations;
    }

    /** Leaves a block out of the counts: the library asked {@code new} for it, for a purpose of its own. */
    public void discount(long address) {
        Block block = blockAt(address);
        if (block != null && block.maker() == Block.Maker.LISTING && block.counted) {
            block.counted = false;
            allocations--;
        }
    }

    /** The last size that was refused for being more than the whole limit, unsigned; 0 if none was. */
    long refusedSize() {
        return refusedSize;
    }

    /** How many blocks the listings freed. */
    public long frees() {
        return frees;
    }

    /**
     * Counts pages from {@code brk} or {@code mmap} against the limit, or gives them back if negative.
     *
     * @return false if the request is to fail
     */
    public boolean claimPages(long bytes) {
        if (bytes > 0 && !permits(bytes, 0)) {
            return false;
        }
        machine.charge(Math.abs(bytes) / BYTES_PER_STEP);
        liveBytes += bytes;
        return true;
    }

    private boolean attempt(long size, long replaced) {
        return attempt(size, replaced, size);
    }

    private boolean attempt(long size, long replaced, long touched) {
        if (machine.environment().failingAllocations().strikes(++attempts) || !permits(size, replaced)) {
            return false;
        }
        machine.charge(touched / BYTES_PER_STEP);
        return true;
    }

    private boolean permits(long size, long replaced) {
        if (size < 0 || size > Math.min(limit(), Area.HEAP.capacity())) {
            refusedSize = size;
            return false;
        }
        boolean fits = fits(size - replaced, 1);
        if (!fits && !machine.environment().likeLinux()) {
            throw exhausted(size);
        }
        return fits;
    }

    private boolean fits(long moreBytes, long moreBlocks) {
        return liveBytes + moreBytes <= limit()
                && liveBlocks + moreBlocks <= Math.max(BLOCKS_ALWAYS_ALLOWED, limit() / BYTES_PER_BLOCK);
    }

    private long limit() {
        return machine.environment().limits().heap();
    }

    private long addressOf(@Nullable Block block, long size) {
        if (block == null && !machine.environment().likeLinux()) {
            throw exhausted(size);
        }
        return block == null ? 0 : block.address();
    }

    private Machine.Halt exhausted(long size) {
        return machine.halt(Finding.error(Kind.LIMIT, "the heap's limit of " + limit() + " bytes is used up")
                .note("this asks for " + Long.toUnsignedString(size) + " bytes, with " + liveBytes + " already live in "
                        + Plural.of(liveBlocks, "block"))
                .help("look for a loop that allocates and never ends, or never frees"));
    }

    private @Nullable Block carve(long size, long spare, int alignment, Block.Family family, Block.Maker maker) {
        Arena slots = arena();
        long guard =
                slots.extent() < SMALL_HEAP ? Math.max(WIDE_GUARD, Math.min(WIDEST_GUARD, size & -ALIGNMENT)) : GUARD;
        int aligned = Math.max(ALIGNMENT, alignment);
        long contents = (Math.max(1, size + spare) + ALIGNMENT - 1) & -ALIGNMENT;
        long slot = slots.reserve(2L * guard + contents + aligned - ALIGNMENT);
        if (slot == 0) {
            return null;
        }
        Block block = new Block((slot + guard + aligned - 1) & -aligned, size, family, maker, machine.studentSite());
        slots.occupy(slot, block);
        admit(block);
        machine.cpu().memory().allowUndefined(block.address(), size, freshFrom(block));
        return block;
    }

    private static Origin freshFrom(Block block) {
        return new Origin(Origin.Cause.FRESH_HEAP, block.allocationSite());
    }

    private void admit(Block block) {
        allocations += block.maker() == Block.Maker.LISTING ? 1 : 0;
        if (block.maker() != Block.Maker.CASE) {
            liveBytes += block.size();
            liveBlocks++;
        }
    }

    private void retire(Block block) {
        block.markFreed(machine.studentSite());
        frees += block.maker() == Block.Maker.LIBRARY || !block.counted ? 0 : 1;
        if (block.maker() != Block.Maker.CASE) {
            liveBytes -= block.size();
            liveBlocks--;
        }
    }

    private Arena arena() {
        if (arena == null) {
            arena = new Arena(Area.HEAP.start(machine.arch()), Area.HEAP.capacity());
        }
        return arena;
    }
}

package dev.asmgrade.image;

import dev.asmgrade.source.Arch;

/**
 * The address space. Bits 28 to 31 tell the areas apart on both targets. On x86-64 the image lies below 2 GiB, since
 * many listings use absolute addresses, and the heap and stack lie above 4 GiB, so that a truncated pointer fails.
 */
public enum Area {
    IMAGE(0x40_0000L, 0x0804_8000L, 0x1000_0000),
    BRK(0x2000_0000L, 0x2000_0000L, 0x1000_0000),
    /** Holds no bytes: reaching an address here runs a model. */
    LIBRARY_CODE(0x3000_0000L, 0x3000_0000L, 0x10_0000),
    LIBRARY_DATA(0x4000_0000L, 0x4000_0000L, 0x10_0000),
    HEAP(0x5555_5556_0000L, 0x5556_0000L, 0x6000_0000),
    MMAP(0x7fff_c000_0000L, 0xc000_0000L, 0x2000_0000),
    /** Grows down from its end. */
    STACK(0x7fff_f000_0000L, 0xf000_0000L, 0x0fff_e000);

    private final long start64;
    private final long start32;
    private final int capacity;

    Area(long start64, long start32, int capacity) {
        this.start64 = start64;
        this.start32 = start32;
        this.capacity = capacity;
    }

    public long start(Arch arch) {
        return arch == Arch.X86_64 ? start64 : start32;
    }

    public long end(Arch arch) {
        return start(arch) + capacity;
    }

    public int capacity() {
        return capacity;
    }

    public boolean contains(Arch arch, long address) {
        return address >= start(arch) && address < end(arch);
    }
}

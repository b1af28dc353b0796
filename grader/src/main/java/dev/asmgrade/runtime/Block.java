package dev.asmgrade.runtime;

import dev.asmgrade.abi.CType;
import dev.asmgrade.abi.Struct;
import dev.asmgrade.source.Arch;

/** A guarded block: one allocation, or one array, string or struct that a case passes. */
public final class Block extends Slot {
    /** What made a block, and so what may free it. */
    public enum Family {
        MALLOC("malloc", "free"),
        NEW("new", "delete"),
        NEW_ARRAY("new[]", "delete[]"),
        /** A case's argument, which nothing may free. */
        ARGUMENT("argument", "");

        private final String allocator;
        private final String deallocator;

        Family(String allocator, String deallocator) {
            this.allocator = allocator;
            this.deallocator = deallocator;
        }

        public String allocator() {
            return allocator;
        }

        /** The bytes before the elements of an array of a type: the ABI's cookie, where there is one. */
        public int cookieSize(CType element, Arch arch) {
            return this == NEW_ARRAY && element instanceof Struct struct && struct.hasDestructor()
                    ? Math.max(arch.wordSize(), element.alignment())
                    : 0;
        }

        public String deallocator() {
            return deallocator;
        }
    }

    /** For whom a block was made. */
    public enum Maker {
        /** A listing asked for it, directly or through {@code strdup} and its like. */
        LISTING,
        CASE,
        /** The library keeps it for itself: a stream, or an exception object. It is never a leak. */
        LIBRARY
    }

    private final long address;
    private final long size;
    private final Maker maker;
    private final long allocationSite;
    private Family family;
    private boolean freed;
    /** Whether a case's counts of allocations and frees include it. */
    boolean counted = true;

    private boolean holdsException;
    private long freeSite;

    Block(long address, long size, Family family, Maker maker, long allocationSite) {
        this.address = address;
        this.size = size;
        this.family = family;
        this.maker = maker;
        this.allocationSite = allocationSite;
    }

    public long address() {
        return address;
    }

    public long size() {
        return size;
    }

    public long end() {
        return address + size;
    }

    public Family family() {
        return family;
    }

    /** Gives the block to the allocator that wraps the one that made it, as {@code new} wraps {@code malloc}. */
    public void adopt(Family outer) {
        family = outer;
    }

    public void markAsException() {
        holdsException = true;
    }

    boolean holdsException() {
        return holdsException;
    }

    void markFreed(long site) {
        freed = true;
        freeSite = site;
    }

    public Maker maker() {
        return maker;
    }

    public boolean isFreed() {
        return freed;
    }

    /** The student's instruction that led to the allocation; 0 if none did. */
    public long allocationSite() {
        return allocationSite;
    }

    public long freeSite() {
        return freeSite;
    }
}

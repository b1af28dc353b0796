package dev.asmgrade.image;

/**
 * One listing's part of a section, at its final address. Unmapped gaps may lie between sections.
 *
 * @param bytes the start of the contents; the rest, up to {@code size}, is zero
 */
public record Section(
        String name, Owner owner, long address, long size, byte[] bytes, boolean writable, boolean executable) {

    public long end() {
        return address + size;
    }

    public boolean contains(long target) {
        return target >= address && target < end();
    }
}

package dev.asmgrade.asm.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing run of bytes, little-endian. */
public final class Bytes {
    private byte[] data = new byte[64];
    private int size;

    public int size() {
        return size;
    }

    public void add(long value, int count) {
        reserve(count);
        store(data, size, value, count);
        size += count;
    }

    public void add(byte[] bytes, int count) {
        reserve(count);
        System.arraycopy(bytes, 0, data, size, count);
        size += count;
    }

    /** Adds a character as a source file holds it: in UTF-8. */
    public void addCharacter(int codePoint) {
        if (codePoint < 0x80) {
            add(codePoint, 1);
        } else {
            byte[] bytes = Character.toString(codePoint).getBytes(UTF_8);
            add(bytes, bytes.length);
        }
    }

    /** Adds a number in DWARF's LEB128. */
    public void addLeb(long value, boolean signed) {
        long rest = value;
        boolean more = true;
        while (more) {
            long low = rest & 0x7f;
            rest = signed ? rest >> 7 : rest >>> 7;
            more = signed ? rest != -(low >> 6) : rest != 0;
            add(more ? low | 0x80 : low, 1);
        }
    }

    public byte[] toArray() {
        return Arrays.copyOf(data, size);
    }

    void copy(int start, int end, byte[] target, long offset) {
        if (end > start) {
            System.arraycopy(data, start, target, (int) offset, end - start);
        }
    }

    /** Writes a number, extending its sign past eight bytes. */
    public static void store(byte[] target, int offset, long value, int count) {
        for (int i = 0; i < count; i++) {
            target[offset + i] = (byte) (value >> Math.min(63, 8 * i));
        }
    }

    private void reserve(int count) {
        if (size + count > data.length) {
            Limit.BYTES.check((long) size + count);
            data = Arrays.copyOf(data, Math.min(Limit.BYTES.most(), Math.max(size + count, size * 2)));
        }
    }
}

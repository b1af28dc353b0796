package dev.asmgrade.runtime.kernel;

import java.util.Arrays;

/** A file's contents. Those that the case gave are copied before the first change. */
final class MemoryFile {
    private byte[] bytes;
    private int size;
    private boolean shared = true;

    MemoryFile(byte[] bytes) {
        this.bytes = bytes;
        this.size = bytes.length;
    }

    int size() {
        return size;
    }

    byte[] read(long position, long count) {
        int from = (int) Math.min(position, size);
        return Arrays.copyOfRange(bytes, from, from + (int) Math.min(count, size - from));
    }

    void write(int position, byte[] data, int offset, int length) {
        resize(Math.max(size, position + length));
        System.arraycopy(data, offset, bytes, position, length);
    }

    void resize(int newSize) {
        if (shared || newSize > bytes.length) {
            bytes = Arrays.copyOf(bytes, newSize + newSize / 2);
            shared = false;
        }
        if (newSize > size) {
            Arrays.fill(bytes, size, newSize, (byte) 0);
        }
        size = newSize;
    }
}

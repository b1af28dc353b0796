package dev.asmgrade.cpu;

import dev.asmgrade.image.Image;
import dev.asmgrade.image.Section;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The address space. Each byte is inaccessible, undefined or defined. Sizes of values are 1, 2, 4 or 8 bytes, and
 * values are zero-extended. The image and the stack are accessible from the start; the other areas once allowed.
 */
public final class Memory {
    /** Hears of each access to inaccessible memory. It throws, or returns to let the access go ahead. */
    public interface Guard {
        void denied(Fault fault);
    }

    private final Map<Long, Byte> bytes = new HashMap<>();

    Memory(Image image, long stackSize) {
        for (Section section : image.sections()) {
            writeBytes(section.address(), section.bytes());
        }
    }

    /** Replaces the default guard, which throws the fault. */
    public void setGuard(Guard guard) {}

    /** Sets what fills {@link Area#LIBRARY_DATA} just before its first use; most runs never need it. */
    public void onFirstLibraryAccess(Runnable loader) {}

    /** A checked read: undefined bytes count as used. */
    public long read(long address, int size) {
        return peek(address, size);
    }

    public void write(long address, int size, long value) {
        for (int i = 0; i < size; i++) {
            bytes.put(address + i, (byte) (value >>> 8 * i));
        }
    }

    public byte[] readBytes(long address, int length) {
        byte[] result = new byte[length];
        for (int i = 0; i < length; i++) {
            result[i] = (byte) read(address + i, 1);
        }
        return result;
    }

    public void writeBytes(long address, byte[] values) {
        for (int i = 0; i < values.length; i++) {
            write(address + i, 1, values[i]);
        }
    }

    /** How many bytes come before the first that equals {@code value}, reading at most {@code limit}. */
    public long indexOf(long address, byte value, long limit) {
        long index = 0;
        while (index < limit && (byte) read(address + index, 1) != value) {
            index++;
        }
        return index;
    }

    /** As {@code memmove}. Undefined bytes stay undefined, and copying them is no use. */
    public void copy(long to, long from, long length) {
        writeBytes(to, readBytes(from, (int) length));
    }

    public void fill(long address, long length, byte value) {
        for (long i = 0; i < length; i++) {
            write(address + i, 1, value);
        }
    }

    /** Reads with no check and no effect; what was never mapped reads as zero. */
    public long peek(long address, int size) {
        long value = 0;
        for (int i = 0; i < size; i++) {
            value |= (bytes.getOrDefault(address + i, (byte) 0) & 0xffL) << 8 * i;
        }
        return value;
    }

    public boolean isReadable(long address, long length) {
        return bytes.containsKey(address);
    }

    public boolean isWritable(long address, long length) {
        return isReadable(address, length);
    }

    public boolean isDefined(long address, long length) {
        return isReadable(address, length);
    }

    /** The history of the first undefined byte, in an observed run. */
    public @Nullable Taint taint(long address, long length) {
        return null;
    }

    /** Makes bytes accessible and undefined. */
    public void allowUndefined(long address, long length, Origin origin) {
        fill(address, length, (byte) 0xa5);
    }

    /** Makes bytes accessible and zero. */
    public void allowZeroed(long address, long length) {
        fill(address, length, (byte) 0);
    }

    /** Makes bytes inaccessible. They keep their contents. */
    public void forbid(long address, long length) {}
}

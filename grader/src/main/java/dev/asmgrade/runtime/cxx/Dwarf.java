package dev.asmgrade.runtime.cxx;

import dev.asmgrade.abi.Place;
import dev.asmgrade.cpu.Memory;
import dev.asmgrade.runtime.Machine;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads DWARF's numbers, from a table in the machine's memory or from a program of the image. */
final class Dwarf {
    static final int OMITTED = 0xff;

    private static final int PC_RELATIVE = 0x10;
    private static final int INDIRECT = 0x80;

    /** A table says something that no unwinder could follow. */
    static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Malformed() {
            super(null, null, false, false);
        }
    }

    private final Machine machine;
    private final byte @Nullable [] program;
    long at;

    Dwarf(Machine machine, long address) {
        this.machine = machine;
        this.program = null;
        this.at = address;
    }

    Dwarf(Machine machine, byte[] program) {
        this.machine = machine;
        this.program = program;
    }

    long unsigned(int size) {
        at += size;
        if (program == null) {
            return load(at - size, size);
        }
        if (at < size || at > program.length) {
            throw new Malformed();
        }
        return Place.word(program, (int) at - size, size);
    }

    long load(long address, int size) {
        Memory memory = machine.cpu().memory();
        if (!memory.isReadable(address, size)) {
            throw new Malformed();
        }
        return memory.peek(address, size);
    }

    long signed(int size) {
        return unsigned(size) << 64 - 8 * size >> 64 - 8 * size;
    }

    int octet() {
        return (int) unsigned(1);
    }

    long uleb() {
        return leb(false);
    }

    long sleb() {
        return leb(true);
    }

    private long leb(boolean signed) {
        long value = 0;
        for (int shift = 0; shift < 128; shift += 7) {
            int next = octet();
            value |= shift < 64 ? (next & 0x7fL) << shift : 0;
            if (next < 0x80) {
                return signed && next >= 0x40 && shift < 57 ? value | -1L << shift + 7 : value;
            }
        }
        throw new Malformed();
    }

    /** A length, and that many bytes. */
    byte[] block() {
        long length = uleb();
        if (program == null || length < 0 || length > program.length - at) {
            throw new Malformed();
        }
        at += length;
        return Arrays.copyOfRange(program, (int) (at - length), (int) at);
    }

    /** How many bytes a {@code DW_EH_PE} encoding of fixed size takes. */
    int size(int encoding) {
        if ((encoding & 7) == 1 || (encoding & 7) > 4) {
            throw new Malformed();
        }
        return (encoding & 7) == 0 ? machine.arch().wordSize() : 1 << (encoding & 7) - 1;
    }

    /** A value in a {@code DW_EH_PE} encoding. Zero is null in every one. */
    long encoded(int encoding) {
        long place = at;
        boolean isSigned = (encoding & 8) != 0;
        long value = (encoding & 7) == 1 ? leb(isSigned) : isSigned ? signed(size(encoding)) : unsigned(size(encoding));
        if (value == 0) {
            return 0;
        }
        long address = machine.arch().truncate((encoding & 0x70) == PC_RELATIVE ? place + value : value);
        return (encoding & INDIRECT) == 0
                ? address
                : load(address, machine.arch().wordSize());
    }
}

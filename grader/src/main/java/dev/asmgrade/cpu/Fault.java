package dev.asmgrade.cpu;

/** What Linux would answer with a signal, or an instruction that is not built. {@link Cpu#site()} caused it. */
public final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Type {
        /** The address is unmapped or guarded. */
        READ,
        /** The address is unmapped, guarded or read-only. */
        WRITE,
        MISALIGNED,
        /** Control went, or fell, to an address that holds no code. */
        NO_CODE,
        /** A {@code ret} that matched no call went to an address that holds no code, or to the library. */
        BAD_RETURN,
        DIVIDE_BY_ZERO,
        QUOTIENT_TOO_LARGE,
        /** {@code ud2}, or bytes that are no instruction. */
        INVALID_OPCODE,
        /** A privileged instruction, {@code int3}, or another interrupt. */
        TRAP,
        UNSUPPORTED
    }

    private final Type type;
    private final long address;
    private final long size;

    public Fault(Type type, long address, long size) {
        super(null, null, false, false);
        this.type = type;
        this.address = address;
        this.size = size;
    }

    public Type type() {
        return type;
    }

    /** The memory accessed, or the target of the jump; else 0. */
    public long address() {
        return address;
    }

    /** Bytes accessed, or the size of the divisor; else 0. */
    public long size() {
        return size;
    }
}

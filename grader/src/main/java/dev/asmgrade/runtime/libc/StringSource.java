package dev.asmgrade.runtime.libc;

import dev.asmgrade.runtime.Call;

/** A C string in memory, read no further than a scanner looks. */
final class StringSource implements ByteSource {
    private final Call call;
    private long address;

    StringSource(Call call, long address) {
        this.call = call;
        this.address = address;
    }

    long address() {
        return address;
    }

    @Override
    public int peek() {
        int next = (int) call.memory().read(address, 1);
        return next == 0 ? END : next;
    }

    @Override
    public void advance() {
        if (++address % 8 == 0) {
            call.machine().charge(1);
        }
    }
}

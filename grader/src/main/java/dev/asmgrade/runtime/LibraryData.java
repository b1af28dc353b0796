package dev.asmgrade.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.asmgrade.runtime.libc.LibcGlobal;
import java.util.BitSet;

/** The library's objects in one run. */
public final class LibraryData implements Runnable {
    private final Machine machine;
    private final BitSet built = new BitSet();
    private boolean loaded;

    LibraryData(Machine machine) {
        this.machine = machine;
    }

    public Machine machine() {
        return machine;
    }

    /** Builds what the listings can reach unaided: the thread's block, and the objects that they name. */
    @Override
    public void run() {
        if (!loaded) {
            loaded = true;
            addressOf(LibcGlobal.THREAD);
            for (Global global : machine.program().library().globals()) {
                addressOf(global);
            }
        }
    }

    /** The address of an object, which is ready for use. */
    public long addressOf(Global global) {
        run();
        long address = global.address(machine.arch());
        if (!isBuilt(global)) {
            built.set(global.offset() / 16);
            machine.cpu().memory().allowZeroed(address, global.size(machine.arch()));
            global.fill(this, address);
        }
        return address;
    }

    public boolean isBuilt(Global global) {
        return built.get(global.offset() / 16);
    }

    /** Writes pointer-sized values one after another. */
    public void writeWords(long address, long... values) {
        int word = machine.arch().wordSize();
        for (int i = 0; i < values.length; i++) {
            machine.cpu().memory().write(address + (long) i * word, word, values[i]);
        }
    }

    /** Writes a C string. */
    public void writeString(long address, String text) {
        machine.cpu().memory().writeBytes(address, (text + '\0').getBytes(ISO_8859_1));
    }

    /** The address of one of the library's own functions. */
    public long function(String symbol) {
        return machine.program().library().internal(symbol);
    }
}

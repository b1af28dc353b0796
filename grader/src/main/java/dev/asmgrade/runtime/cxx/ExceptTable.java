package dev.asmgrade.runtime.cxx;

import dev.asmgrade.image.FrameDescription;
import dev.asmgrade.runtime.Machine;
import java.util.OptionalLong;

/** A function's entry in {@code .gcc_except_table}, read as {@code __gxx_personality_v0} reads it. */
final class ExceptTable {
    enum Action {
        NOTHING,
        CLEAN_UP,
        CATCH,
        /** The call is in no entry, which is how a compiler says that it must not throw. */
        TERMINATE
    }

    /** What a frame does with an exception; {@code object} is the address that a handler is to be given. */
    record Decision(Action action, long landingPad, long selector, long object) {
        static final Decision PASS = new Decision(Action.NOTHING, 0, 0, 0);
    }

    private final Machine machine;
    private final Dwarf in;
    private final long functionStart;
    private final long padBase;
    private final int typeEncoding;
    private final long typesEnd;

    ExceptTable(Machine machine, FrameDescription frame) {
        this.machine = machine;
        in = new Dwarf(machine, frame.lsda());
        functionStart = frame.start();
        int padEncoding = in.octet();
        padBase = padEncoding == Dwarf.OMITTED ? functionStart : in.encoded(padEncoding);
        typeEncoding = in.octet();
        typesEnd = typeEncoding == Dwarf.OMITTED ? 0 : in.uleb() + in.at;
    }

    Decision decide(long address, ExceptionObject exception) {
        int encoding = in.octet();
        long actions = in.uleb() + in.at;
        for (int entry = 1; in.at < actions; entry++) {
            machine.charge(entry % 4 == 0 ? 1 : 0);
            long start = functionStart + in.encoded(encoding);
            long length = in.encoded(encoding);
            long pad = in.encoded(encoding);
            long action = in.uleb();
            if (address < start) {
                break;
            }
            if (address < start + length) {
                if (pad == 0) {
                    return Decision.PASS;
                }
                return action == 0
                        ? new Decision(Action.CLEAN_UP, padBase + pad, 0, 0)
                        : follow(actions + action - 1, padBase + pad, exception);
            }
        }
        return new Decision(Action.TERMINATE, 0, 0, 0);
    }

    /** Tries a chain of actions: a positive filter is a handler, a negative one an exception specification. */
    private Decision follow(long first, long pad, ExceptionObject exception) {
        Decision otherwise = Decision.PASS;
        for (long record = first; ; ) {
            machine.charge(1);
            in.at = record;
            long filter = in.sleb();
            long link = in.at;
            long displacement = in.sleb();
            if (filter == 0) {
                otherwise = new Decision(Action.CLEAN_UP, pad, 0, 0);
            } else if (filter > 0) {
                OptionalLong object = exception.caughtAs(machine, type(filter));
                if (object.isPresent()) {
                    return new Decision(Action.CATCH, pad, filter, object.getAsLong());
                }
            } else if (!isAllowed(filter, exception)) {
                return new Decision(Action.CATCH, pad, filter, exception.address());
            }
            if (displacement == 0) {
                return otherwise;
            }
            record = link + displacement;
        }
    }

    private boolean isAllowed(long filter, ExceptionObject exception) {
        Dwarf list = new Dwarf(machine, typesEnd - filter - 1);
        for (long index = list.uleb(); index != 0; index = list.uleb()) {
            if (exception.caughtAs(machine, type(index)).isPresent()) {
                return true;
            }
        }
        return false;
    }

    private long type(long index) {
        return new Dwarf(machine, typesEnd - index * in.size(typeEncoding)).encoded(typeEncoding);
    }
}

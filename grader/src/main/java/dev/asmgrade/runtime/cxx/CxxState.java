package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Machine;
import dev.asmgrade.runtime.Step;
import java.util.List;

public final class CxxState {
    long newHandler;
    private final Machine machine;

    public CxxState(Machine machine) {
        this.machine = machine;
    }

    public Step throwNew(String name) {
        throw machine.libraryState().unsupported("throwing");
    }

    Step throwBadAlloc() {
        return throwNew("std::bad_alloc");
    }

    public void addRoots(List<Long> roots) {}
}

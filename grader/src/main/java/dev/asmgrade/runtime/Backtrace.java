package dev.asmgrade.runtime;

import dev.asmgrade.cpu.CallStack;
import dev.asmgrade.source.Finding;
import java.util.ArrayList;
import java.util.List;

/** The running calls as notes, innermost first, with a recursion folded into one. */
final class Backtrace {
    private static final int MAX_ROWS = 8;

    private Backtrace() {}

    static List<Finding.Note> of(Machine machine) {
        CallStack calls = machine.cpu().calls();
        List<Finding.Note> rows = new ArrayList<>();
        int frame = calls.depth() - 1;
        while (frame >= 0 && rows.size() < MAX_ROWS) {
            int first = frame;
            while (frame >= 0
                    && calls.returnAddress(frame) == calls.returnAddress(first)
                    && calls.callee(frame) == calls.callee(first)) {
                frame--;
            }
            String times = first - frame > 1 ? " (" + (first - frame) + " calls deep)" : "";
            rows.add(new Finding.Note(
                    machine.program().image().lineAt(calls.returnAddress(first) - 1),
                    machine.program().nameAt(calls.callee(first)) + times));
        }
        if (frame >= 0) {
            rows.add(new Finding.Note(null, (frame + 1) + " more calls"));
        }
        return rows;
    }
}

package dev.asmgrade.asm.model;

import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The open {@code if}s of a preprocessor. */
public final class Conditions {
    private enum State {
        TAKING,
        /** No branch has been taken yet. */
        WAITING,
        DONE
    }

    private record Open(State state, Span span, boolean sawElse) {}

    private final Deque<Open> open = new ArrayDeque<>();
    private final String mark;

    /** @param mark what this preprocessor's directives start with */
    public Conditions(String mark) {
        this.mark = mark;
    }

    public boolean isSkipping() {
        return !open.isEmpty() && open.peek().state() != State.TAKING;
    }

    public int depth() {
        return open.size();
    }

    /** Closes what was opened inside a macro that ends early. */
    public void unwindTo(int depth) {
        while (open.size() > depth) {
            open.pop();
        }
    }

    /** Opens an {@code if}. The test is not run where lines are being skipped; if it fails, no branch is taken. */
    public void begin(Span span, BooleanSupplier test) {
        boolean skipping = isSkipping();
        open.push(new Open(State.DONE, span, false));
        if (!skipping) {
            State state = test.getAsBoolean() ? State.TAKING : State.WAITING;
            open.pop();
            open.push(new Open(state, span, false));
        }
    }

    /** Goes on to an {@code elif}, or with no test to the {@code else}. */
    public void otherwise(@Nullable BooleanSupplier test) {
        Open last = innermost("else");
        if (last.sawElse()) {
            throw Refusal.syntax("this `" + mark + "if` has had its `" + mark + "else` already");
        }
        boolean take = last.state() == State.WAITING && (test == null || test.getAsBoolean());
        open.pop();
        State state = take ? State.TAKING : last.state() == State.WAITING ? State.WAITING : State.DONE;
        open.push(new Open(state, last.span(), test == null));
    }

    public void end() {
        innermost("endif");
        open.pop();
    }

    /** Reports an {@code if} that is still open at the end of the file. */
    public void finish(Unit unit) {
        if (!open.isEmpty()) {
            unit.report(Finding.error(Kind.SYNTAX, "this `" + mark + "if` has no `" + mark + "endif`")
                    .at(open.peek().span(), "never closed"));
        }
    }

    private Open innermost(String directive) {
        if (open.isEmpty()) {
            throw Refusal.syntax("this `" + mark + directive + "` has no `" + mark + "if`");
        }
        return open.peek();
    }
}

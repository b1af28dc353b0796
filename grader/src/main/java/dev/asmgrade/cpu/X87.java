package dev.asmgrade.cpu;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;

/** The x87 register stack. */
public final class X87 {
    private final Deque<Float80> stack = new ArrayDeque<>();

    /** How many registers hold a value. */
    public int depth() {
        return stack.size();
    }

    public void push(Float80 value) {
        stack.push(value);
    }

    /** ST(0); the indefinite NaN when the stack is empty. */
    public Float80 top() {
        return Objects.requireNonNullElse(stack.peek(), new Float80(0xc000000000000000L, 0xffff));
    }

    public Float80 pop() {
        Float80 top = top();
        stack.poll();
        return top;
    }
}

package dev.asmgrade.cpu;

import java.util.Arrays;

/**
 * The calls that have not returned; frame 0 is the outermost. A frame whose return address is no longer on the stack
 * (after {@code call} and {@code pop}, say) is dropped at the next call or return.
 */
public final class CallStack {
    private long[] frames = new long[48];
    private int depth;
    private int floor;

    public int depth() {
        return depth;
    }

    public long returnAddress(int frame) {
        return frames[3 * frame];
    }

    /** Where the return address lies: the stack pointer as the callee first saw it. */
    public long stackPointer(int frame) {
        return frames[3 * frame + 1];
    }

    public long callee(int frame) {
        return frames[3 * frame + 2];
    }

    public void push(long returnAddress, long stackPointer, long callee) {
        if (3 * depth == frames.length) {
            frames = Arrays.copyOf(frames, 2 * frames.length);
        }
        frames[3 * depth] = returnAddress;
        frames[3 * depth + 1] = stackPointer;
        frames[3 * depth++ + 2] = callee;
    }

    /** Records a call. */
    void enter(long returnAddress, long slot, long callee) {
        if (depth > floor && stackPointer(depth - 1) <= slot) {
            dropBelow(slot + 1);
        }
        push(returnAddress, slot, callee);
    }

    /** Drops the frames above the floor whose slots lie below an address. */
    void dropBelow(long address) {
        while (depth > floor && stackPointer(depth - 1) < address) {
            depth--;
        }
    }

    /** Pops the frame that a {@code ret} belongs to, and any stale ones above it; false if there is none. */
    boolean leave(long target, long slot) {
        int live = depth;
        while (live > 0 && stackPointer(live - 1) < slot) {
            live--;
        }
        if (live > 0 && returnAddress(live - 1) == target && stackPointer(live - 1) == slot) {
            depth = live - 1;
            return true;
        }
        // The stack pointer is off. Try the stale frames too: the callee may have popped too much.
        for (int frame = depth - 1; frame >= Math.max(0, live - 1); frame--) {
            if (returnAddress(frame) == target) {
                depth = frame;
                return true;
            }
        }
        return false;
    }

    /** The common return, for compiled code: it matches the top frame, and stays at or above the floor. */
    boolean leaveQuickly(long target, long slot) {
        int top = 3 * depth - 3;
        if (depth <= floor || frames[top] != target || frames[top + 1] != slot) {
            return false;
        }
        depth--;
        return true;
    }

    public void truncate(int newDepth) {
        depth = newDepth;
    }

    /** The engine stops when a return leaves fewer frames than this. It drops none of these as stale at a call. */
    public int floor() {
        return floor;
    }

    public void setFloor(int frameCount) {
        floor = frameCount;
    }
}

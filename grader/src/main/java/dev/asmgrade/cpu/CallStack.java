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

package dev.asmgrade.cpu;

import dev.asmgrade.image.Image;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs one image's code. It keeps what it has decoded, so the runs of one submission share it, on one thread. */
public final class Engine {
    /** Which tiers run the code. Tests force each; all give the same results. */
    public enum Tier {
        ADAPTIVE,
        INTERPRETED,
        COMPILED
    }

    /** Endless loops are looked for after this many steps without the runtime, and each time that they quadruple. */
    private static final long FIRST_PROBE = 1024;

    private static final long LONGEST_PROBE = 1 << 14;

    private final Code code;
    private @Nullable Interpreter lastInterpreter;

    /** The engine stops whenever control arrives at one of {@code stops}, but not when it starts at one. */
    public Engine(Image image, Set<Long> stops, Tier tier) {
        this.code = new Code(image, stops);
    }

    /**
     * Runs from {@link Cpu#rip()} until the runtime is needed. An instruction that faults counts as a step.
     *
     * @throws Fault with the registers as they were before the instruction
     */
    public Stop run(Cpu cpu) {
        Interpreter interpreter = lastInterpreter;
        if (interpreter == null || !interpreter.runs(cpu)) {
            interpreter = new Interpreter(cpu, code);
            lastInterpreter = interpreter;
        }
        interpreter.at = code.at(cpu.rip);
        interpreter.stop = null;
        interpreter.probe = null;
        try {
            for (long stretch = FIRST_PROBE; interpreter.stop == null; stretch = Math.min(4 * stretch, 1L << 40)) {
                if (cpu.steps >= cpu.stepLimit) {
                    return Stop.OUT_OF_STEPS;
                }
                advance(cpu, interpreter, horizon(cpu, stretch));
                if (interpreter.stop == null) {
                    probe(cpu, interpreter, Math.min(stretch / 4, LONGEST_PROBE));
                }
            }
            return interpreter.stop;
        } finally {
            cpu.rip = interpreter.at.address;
        }
    }

    /** The count after some more steps, but not beyond the limit or the start of observation. */
    private static long horizon(Cpu cpu, long steps) {
        boolean waiting = cpu.taints != null && cpu.steps < cpu.observedFrom;
        long end = waiting ? Math.min(cpu.observedFrom, cpu.stepLimit) : cpu.stepLimit;
        return cpu.steps + Math.min(steps, end - cpu.steps);
    }

    private void advance(Cpu cpu, Interpreter interpreter, long until) {
        Taints taints = cpu.taints;
        boolean observed = taints != null && cpu.steps >= cpu.observedFrom;
        while (interpreter.stop == null && cpu.steps < until) {
            if (taints != null && observed) {
                taints.wake();
                interpreter.observe(taints);
            } else {
                interpreter.run(until);
            }
        }
    }

    private void probe(Cpu cpu, Interpreter interpreter, long steps) {
        LoopProbe probe = new LoopProbe(cpu, interpreter.at);
        long until = horizon(cpu, steps);
        long room = horizon(cpu, Long.MAX_VALUE);
        interpreter.probe = probe;
        while (interpreter.stop == null && cpu.steps < until && !probe.isSpoilt()) {
            advance(cpu, interpreter, cpu.steps + 1);
            long period = probe.period(interpreter.at);
            if (period > 0 && interpreter.stop == null) {
                cpu.steps += (room - cpu.steps) / period * period;
                break;
            }
        }
        interpreter.probe = null;
    }
}

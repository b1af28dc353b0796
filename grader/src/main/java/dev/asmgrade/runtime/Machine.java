package dev.asmgrade.runtime;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.abi.CallLayout;
import dev.asmgrade.abi.Convention;
import dev.asmgrade.abi.Place;
import dev.asmgrade.cpu.CallStack;
import dev.asmgrade.cpu.Cpu;
import dev.asmgrade.cpu.Fault;
import dev.asmgrade.cpu.Garbage;
import dev.asmgrade.cpu.Origin;
import dev.asmgrade.cpu.Stop;
import dev.asmgrade.image.Area;
import dev.asmgrade.image.Image;
import dev.asmgrade.image.Owner;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Severity;
import dev.asmgrade.source.Span;
import dev.asmgrade.x86.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a program: it passes control between the engine and the models, and collects the findings. */
public final class Machine {
    /** Where an invocation returns to. No symbol has this address. */
    public static final long RETURN_TO_LIBRARY = Area.LIBRARY_CODE.start(Arch.X86_64);

    private static final int LIBRARY_FRAME_BYTES = 48;
    /** A real stack goes on above the arguments, and a variadic function may copy more of them than there are. */
    private static final int OUTERMOST_FRAME_BYTES = 304;

    private static final int MAX_TAIL_CALLS = 32;
    private static final int LONGEST_JUMP = 8;
    private static final int MAX_WARNINGS = 20;

    /** Unwinds the Java stack when a finding ends the run. */
    public static final class Halt extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Halt() {
            super(null, null, false, false);
        }
    }

    private final Program program;
    private final Environment environment;
    private final Listener listener;
    private final Cpu cpu;
    private final Heap heap;
    private final LibraryState libraryState;
    private final Boundary boundary;
    private final @Nullable History history;
    private final List<Activation> activations = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();

    public Machine(
            Program program, Environment environment, Garbage garbage, Listener listener, @Nullable History history) {
        this.history = history;
        this.program = program;
        this.environment = environment;
        this.listener = listener;
        Limits limits = environment.limits();
        this.cpu = new Cpu(program.image(), garbage, limits.stack(), limits.steps(), history);
        this.boundary = new Boundary(this);
        this.heap = new Heap(this);
        this.libraryState = new LibraryState(this);
        cpu.memory().setGuard(this::denied);
        if (history != null) {
            history.attach(this);
        }
    }

    public Program program() {
        return program;
    }

    public Environment environment() {
        return environment;
    }

    public Listener listener() {
        return listener;
    }

    public Cpu cpu() {
        return cpu;
    }

    public Arch arch() {
        return cpu.arch();
    }

    public Heap heap() {
        return heap;
    }

    public LibraryState libraryState() {
        return libraryState;
    }

    public List<Finding> findings() {
        return findings;
    }

    /** The record of this run, if it is a replay. */
    public @Nullable History history() {
        return history;
    }

    /** The running activations, outermost first. */
    public List<Activation> activations() {
        return activations;
    }

    /** Takes steps, from the one that {@code start} gives, until one ends the run. */
    public Outcome run(Supplier<Step> start) {
        try {
            try {
                Step step = start.get();
                while (!(step instanceof Step.End end)) {
                    step = take(step);
                }
                return end.outcome();
            } catch (Fault fault) {
                throw halt(new FaultExplainer(this).explain(fault));
            }
        } catch (Halt halt) {
            return new Outcome.Halted();
        }
    }

    /** Records a finding that the run could survive, at the severity that the exercise gives it. An error halts. */
    public void report(Finding finding) {
        Severity severity = severityOf(finding);
        if (severity == Severity.ERROR) {
            throw halt(finding.as(severity));
        }
        Span span = finding.span() != null ? finding.span() : program.image().lineAt(studentSite());
        if (severity == Severity.WARNING
                && findings.size() < MAX_WARNINGS
                && findings.stream().noneMatch(earlier -> earlier.kind() == finding.kind() && earlier.span() == span)) {
            findings.add(located(finding.as(severity)));
        }
    }

    /** What the exercise makes of a finding. A remark that only explains a mismatch stays a warning. */
    public Severity severityOf(Finding finding) {
        Severity chosen = environment.checks().getOrDefault(finding.kind(), finding.severity());
        return chosen == Severity.ERROR && finding.kind() == Kind.MISMATCH ? finding.severity() : chosen;
    }

    private void denied(Fault fault) {
        Finding finding = new FaultExplainer(this).explain(fault);
        if (finding.kind() != Kind.USE_AFTER_FREE && finding.kind() != Kind.OUT_OF_BOUNDS) {
            throw halt(finding);
        }
        Activation top = top();
        boolean readsWord = fault.type() == Fault.Type.READ
                && fault.size() == arch().wordSize()
                && fault.address() % fault.size() == 0
                && cpu.memory().isReadable(fault.address(), 1)
                && (top == null || top.callee() != Owner.LIBRARY);
        if (!readsWord || !listener.excusesOverRead(fault.address(), located(finding))) {
            report(finding);
        }
    }

    /** Records a finding that ends the run, for the caller to throw. One without a line gets the student's. */
    public Halt halt(Finding finding) {
        findings.add(located(finding));
        return new Halt();
    }

    private Finding located(Finding finding) {
        Finding placed =
                finding.span() != null ? finding : finding.at(program.image().lineAt(studentSite()));
        return placed.stack().isEmpty() ? placed.within(Backtrace.of(this)) : placed;
    }

    /** The student's instruction that is running, or whose call is; 0 if there is none. */
    public long studentSite() {
        Activation top = top();
        if (top == null || top.callee() == Owner.STUDENT) {
            return cpu.site();
        }
        for (int i = activations.size() - 1; i >= 0; i--) {
            if (activations.get(i).caller() == Owner.STUDENT) {
                return activations.get(i).site();
            }
        }
        return 0;
    }

    /** Counts the library's work against the step limit. */
    public void charge(long steps) {
        if (!cpu.charge(steps)) {
            throw outOfSteps();
        }
    }

    private Halt outOfSteps() {
        return halt(new FaultExplainer(this).outOfSteps());
    }

    /** Drops every frame whose return address lies below the stack pointer, for a throw or a {@code longjmp}. */
    public void dropFramesBelow(long stackPointer) {
        CallStack calls = cpu.calls();
        int depth = calls.depth();
        while (depth > 0 && calls.stackPointer(depth - 1) < stackPointer) {
            depth--;
        }
        calls.truncate(depth);
        for (Activation top = top(); top != null && top.depth() > depth; top = top()) {
            listener.abandoned(this, pop());
        }
    }

    /** Abandons an invocation and all inside it, so that the next step is the invoker's. */
    public void abandon(Activation invoked) {
        dropFramesBelow(invoked.stackPointer() + 1);
        List<Register> registers = Convention.calleeSaved(arch());
        for (int i = 0; i < registers.size(); i++) {
            cpu.write(registers.get(i), invoked.saved(i));
        }
        cpu.setStackPointer(invoked.invokerStackPointer);
    }

    @Nullable
    Activation top() {
        return activations.isEmpty() ? null : activations.get(activations.size() - 1);
    }

    private Activation pop() {
        return activations.remove(activations.size() - 1);
    }

    private Step take(Step step) {
        if (step instanceof Step.Resume) {
            return resume();
        }
        return step instanceof Step.Invoke invoke ? invoke(invoke) : leaveLibrary(step);
    }

    private Step resume() {
        Activation top = top();
        cpu.calls().setFloor(top == null ? 0 : top.depth());
        Stop stop;
        try {
            stop = program.engine().run(cpu);
        } catch (Fault fault) {
            Step instead = fault.type() == Fault.Type.NO_CODE ? listener.ranOff(this, fault.address()) : null;
            if (instead == null) {
                throw fault;
            }
            return instead;
        }
        return switch (stop) {
            case CALLED -> arrive(true);
            case JUMPED -> jumped();
            case RETURNED -> returned();
            case SYSCALL, INT_80 -> libraryState.systemCall(stop);
            case OUT_OF_STEPS -> throw outOfSteps();
        };
    }

    private Step jumped() {
        CallStack calls = cpu.calls();
        Activation top = top();
        if (top != null
                && top.depth() > 0
                && top.depth() <= calls.depth()
                && calls.returnAddress(top.depth() - 1) == cpu.rip()) {
            // `pop` and `jmp` is a way to return.
            calls.truncate(top.depth() - 1);
            return returned();
        }
        boolean inTailCall = top != null && top.depth() == calls.depth();
        long running =
                top != null && inTailCall ? top.entry() : calls.depth() > 0 ? calls.callee(calls.depth() - 1) : 0;
        if (running == cpu.rip()) {
            return Step.RESUME;
        }
        boolean isTail = calls.depth() > 0 && calls.stackPointer(calls.depth() - 1) == cpu.stackPointer();
        long pushed = cpu.memory().peek(cpu.stackPointer(), arch().wordSize());
        if (!isTail && pushed > cpu.site() && pushed - cpu.site() <= LONGEST_JUMP) {
            // `push` and `jmp` is a way to call.
            calls.push(pushed, cpu.stackPointer(), cpu.rip());
            return arrive(true);
        }
        return arrive(isTail);
    }

    private Step arrive(boolean isCall) {
        int tailCalls = activations.size() - MAX_TAIL_CALLS;
        if (tailCalls >= 0 && activations.get(tailCalls).depth() == cpu.calls().depth()) {
            // Owners that jump to each other for ever must not fill our memory.
            pop();
        }
        Image image = program.image();
        Activation activation = new Activation(cpu, image.ownerOf(cpu.site()), image.ownerOf(cpu.rip()), null);
        if (activation.callee() == Owner.LIBRARY) {
            model(activation);
        }
        if (isCall) {
            boundary.entering(activation);
        }
        return enter(activation);
    }

    private Step invoke(Step.Invoke invoke) {
        CallLayout layout = invoke.layout();
        int word = arch().wordSize();
        long invoker = cpu.stackPointer();
        cpu.destroy(Convention.callerSaved(arch()), new Origin(Origin.Cause.UNSET_REGISTER, 0));
        int frameBytes = cpu.calls().depth() == 0 ? OUTERMOST_FRAME_BYTES : LIBRARY_FRAME_BYTES;
        long stackPointer = ((invoker - frameBytes - layout.stackBytes()) & -16) - word;
        cpu.setStackPointer(stackPointer);
        cpu.memory().write(stackPointer, word, RETURN_TO_LIBRARY);
        int next = 0;
        if (layout.resultPointer() != null) {
            layout.resultPointer().pass(cpu, stackPointer, invoke.arguments().get(next++));
        }
        for (Place place : layout.arguments()) {
            place.pass(cpu, stackPointer, invoke.arguments().get(next++));
        }
        if (layout.signature().variadic() && arch() == Arch.X86_64) {
            cpu.write(Register.AL, layout.vectorRegisters());
        }
        cpu.calls().push(RETURN_TO_LIBRARY, stackPointer, invoke.function());
        cpu.jump(invoke.function());
        Activation activation =
                new Activation(cpu, Owner.LIBRARY, program.image().ownerOf(invoke.function()), invoke);
        activation.invokerStackPointer = invoker;
        boundary.invoking(activation);
        return enter(activation);
    }

    private Step enter(Activation activation) {
        activations.add(activation);
        Step instead = listener.entered(this, activation);
        if (instead != null) {
            return instead;
        }
        if (activation.callee() != Owner.LIBRARY) {
            return Step.RESUME;
        }
        Model model = model(activation);
        charge(1);
        return model.body().run(new Call(this, activation, model.layout()));
    }

    private Model model(Activation activation) {
        Model model = program.library().modelAt(activation.entry());
        if (model == null) {
            throw new Fault(Fault.Type.NO_CODE, activation.entry(), 0);
        }
        return model;
    }

    /** Does a model's {@code ret}. */
    private Step leaveLibrary(Step step) {
        Activation activation = requireNonNull(top());
        CallLayout layout = model(activation).layout();
        int word = arch().wordSize();
        long resultPointer =
                layout.resultPointer() == null ? 0 : layout.resultPointer().read(cpu, activation.stackPointer());
        cpu.jump(cpu.memory().read(activation.stackPointer(), word));
        if (activation.depth() == 0 || cpu.calls().returnAddress(activation.depth() - 1) != cpu.rip()) {
            boundary.strayReturn(activation);
        }
        cpu.setStackPointer(activation.stackPointer() + (resultPointer != 0 && arch() == Arch.I386 ? 2L * word : word));
        cpu.calls().truncate(Math.max(0, activation.depth() - 1));
        cpu.destroy(Convention.callerSaved(arch()), new Origin(Origin.Cause.DESTROYED_BY_CALL, activation.site()));
        if (step instanceof Step.Return scalar) {
            layout.writeResult(cpu, scalar.bits());
        } else if (step instanceof Step.ReturnExtended extended) {
            cpu.x87().push(extended.value());
        } else if (step instanceof Step.ReturnStruct struct && resultPointer != 0) {
            cpu.memory().writeBytes(resultPointer, struct.bytes());
            cpu.write(Register.general(0, arch().bits()), resultPointer);
        } else if (step instanceof Step.ReturnStruct struct) {
            layout.writeResult(cpu, struct.bytes());
        }
        return returned();
    }

    private Step returned() {
        for (Activation top = top(); top != null && top.depth() > cpu.calls().depth(); top = top()) {
            listener.returned(this, top);
            boundary.returning(top);
            pop();
            Step.Invoke invocation = top.invocation();
            if (invocation != null) {
                cpu.setStackPointer(top.invokerStackPointer);
                return invocation.then().resume(top);
            }
        }
        return Step.RESUME;
    }
}

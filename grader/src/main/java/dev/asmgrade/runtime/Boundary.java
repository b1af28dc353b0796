package dev.asmgrade.runtime;

import dev.asmgrade.abi.CallLayout;
import dev.asmgrade.abi.Convention;
import dev.asmgrade.abi.Signature;
import dev.asmgrade.cpu.Origin;
import dev.asmgrade.image.Owner;
import dev.asmgrade.image.Section;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Severity;
import dev.asmgrade.source.Span;
import dev.asmgrade.x86.Flag;
import dev.asmgrade.x86.Register;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The calling convention, checked only where the student's code meets another owner's. Inside one listing, compilers
 * and people alike use conventions of their own.
 */
final class Boundary {
    private static final int RESULT_REGISTERS = Convention.bit(Register.RAX)
            | Convention.bit(Register.RDX)
            | Convention.bit(Register.XMM0)
            | Convention.bit(Register.XMM1);

    private final Machine machine;
    /** For each function of the teacher, the registers that its result may be in. */
    private final Map<Long, Integer> resultRegisters = new HashMap<>();

    Boundary(Machine machine) {
        this.machine = machine;
    }

    void entering(Activation activation) {
        if (activation.caller() != Owner.STUDENT || activation.callee() == Owner.STUDENT) {
            return;
        }
        long excess = (activation.stackPointer() + 8) & 15;
        if (excess != 0 && machine.arch() == Arch.X86_64) {
            machine.report(
                    Finding.error(Kind.STACK_ALIGNMENT, "the stack is not aligned for this call to " + name(activation))
                            .at(null, "rsp is " + excess + " bytes off a multiple of 16 here")
                            .note("a function starts with rsp 8 bytes off, and each push moves it 8 more")
                            .help(
                                    excess == 8
                                            ? "push one register more or fewer, or subtract 8 from rsp before the call and add it back after"
                                            : "move rsp in steps of 8, so that it is a multiple of 16 at each call"));
        }
        checkDirection("at this call to ", activation);
    }

    void returning(Activation activation) {
        if (activation.callee() == Owner.STUDENT && activation.caller() != Owner.STUDENT) {
            Step.Invoke invocation = activation.invocation();
            if (invocation == null || invocation.strict()) {
                checkStackPointer(activation);
                checkCalleeSaved(activation);
                checkDirection("on the return from ", activation);
            }
        } else if (activation.callee() == Owner.TEACHER
                && activation.caller() == Owner.STUDENT
                && machine.environment().checks().getOrDefault(Kind.UNINITIALISED, Severity.ERROR) == Severity.ERROR) {
            int kept = resultRegisters.computeIfAbsent(activation.entry(), this::findResultRegisters);
            machine.cpu()
                    .destroy(
                            Convention.callerSaved(machine.arch()) & ~kept,
                            new Origin(Origin.Cause.DESTROYED_BY_CALL, activation.site()));
        }
    }

    /** A library function is about to return to something other than the address that a call pushed. */
    void strayReturn(Activation activation) {
        Section target = machine.program().image().sectionAt(machine.cpu().rip());
        if (target == null || !target.executable()) {
            throw machine.halt(
                    Finding.error(Kind.STACK_IMBALANCE, name(activation) + " has no return address to go back to")
                            .help(
                                    "use `call`; a tail `jmp` needs the stack pointer back where it was at the function's entry"));
        }
    }

    private int findResultRegisters(long function) {
        String symbol = machine.program().symbolAt(function);
        Signature signature = machine.program().signatures().apply(symbol);
        if (signature == null || signature.result().spelling().isEmpty()) {
            return RESULT_REGISTERS;
        }
        CallLayout layout = CallLayout.of(signature, machine.arch());
        int registers = layout.resultPointer() == null ? 0 : Convention.bit(Register.RAX);
        for (Register register : layout.result().registers()) {
            registers |= Convention.bit(register);
        }
        return registers;
    }

    private void checkDirection(String when, Activation activation) {
        if (machine.cpu().peek(Flag.DF)) {
            History history = machine.history();
            Finding finding = Finding.error(
                            Kind.CONVENTION, "the direction flag is still set " + when + name(activation))
                    .help("add `cld` after the string instruction that needed `std`");
            machine.report(history == null ? finding : finding.note(line(history.directionSetAt()), "it was set here"));
            machine.cpu().write(Flag.DF, false);
        }
    }

    private void checkStackPointer(Activation activation) {
        int word = machine.arch().wordSize();
        long popped = machine.cpu().stackPointer() - activation.stackPointer() - word;
        Step.Invoke invocation = activation.invocation();
        boolean onI386 = machine.arch() == Arch.I386;
        int due = onI386 && invocation != null && invocation.layout().resultPointer() != null ? word : 0;
        // What the teacher's code expects is not known, and on i386 it may be a struct.
        if (popped != due && !(onI386 && invocation == null && popped == word)) {
            machine.report(Finding.error(
                            Kind.STACK_IMBALANCE,
                            name(activation) + " returns with the stack pointer " + Math.abs(popped - due)
                                    + " bytes too " + (popped > due ? "high" : "low"))
                    .help(
                            due != 0
                                    ? "on i386, a function that returns a struct pops the hidden pointer: `ret $4`"
                                    : "the caller removes the arguments, so end with a plain `ret`"));
            machine.cpu().setStackPointer(activation.stackPointer() + word + due);
        }
    }

    private void checkCalleeSaved(Activation activation) {
        List<Register> registers = Convention.calleeSaved(machine.arch());
        for (int i = 0; i < registers.size(); i++) {
            Register register = registers.get(i);
            if (machine.cpu().peek(register) != activation.saved(i)
                    && !(activation.isOutermost() && machine.listener().expectsChange(register))) {
                machine.report(changed(activation, i, register));
                // When this is only a warning, the caller must not suffer for it.
                if (!activation.isOutermost()) {
                    machine.cpu().write(register, activation.saved(i));
                }
            }
        }
    }

    private Finding changed(Activation activation, int index, Register register) {
        Finding finding =
                Finding.error(Kind.CALLEE_SAVED, name(activation) + " returns with `" + register.id() + "` changed");
        String advice = "`" + register.id()
                + "` belongs to the caller: push it first and pop it before `ret`, or use a caller-saved register";
        History history = machine.history();
        if (history == null || activation.changedAt == null || activation.changedAt[index] == 0) {
            return finding.help(advice);
        }
        long last = history.writerOf(register);
        if (last != 0
                && Set.of("pop", "leave")
                        .contains(machine.program().instructionAt(last).mnemonic())) {
            return finding.at(line(last), "this does not bring back the caller's value")
                    .help("pop registers in the reverse order of the pushes");
        }
        return finding.at(line(activation.changedAt[index]), "this overwrites the caller's value")
                .note(line(machine.studentSite()), "it has not been restored here")
                .help(advice);
    }

    private @Nullable Span line(long address) {
        return machine.program().image().lineAt(address);
    }

    private String name(Activation activation) {
        return machine.program().nameAt(activation.entry());
    }
}

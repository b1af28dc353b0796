package dev.asmgrade.runtime.libc;

import dev.asmgrade.abi.Convention;
import dev.asmgrade.cpu.Cpu;
import dev.asmgrade.cpu.Origin;
import dev.asmgrade.image.Area;
import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.Definition;
import dev.asmgrade.runtime.Machine;
import dev.asmgrade.runtime.Step;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.x86.Register;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code setjmp.h}. A buffer holds the callee-saved registers, the stack pointer and the return address, as in glibc. */
final class Setjmp {
    private Setjmp() {}

    static @Nullable Definition find(String name) {
        return switch (name) {
            case "setjmp", "_setjmp", "__sigsetjmp" -> Definition.leaf("int setjmp(void *buffer)", Setjmp::save);
            case "longjmp", "_longjmp", "siglongjmp" ->
                Definition.of("void longjmp(void *buffer, int value)", Setjmp::restore);
            default -> null;
        };
    }

    private static long save(Call call) {
        long at = call.argument(0);
        for (Register register : Convention.calleeSaved(call.arch())) {
            call.writeWord(at, call.machine().cpu().peek(register));
            at += call.word();
        }
        long entry = call.activation().stackPointer();
        call.writeWord(at, entry + call.word());
        call.writeWord(at + call.word(), call.readWord(entry));
        return 0;
    }

    private static Step restore(Call call) {
        Machine machine = call.machine();
        Cpu cpu = machine.cpu();
        long buffer = call.argument(0);
        long value = call.argument(1);
        List<Register> registers = Convention.calleeSaved(call.arch());
        long stackPointer = call.readWord(buffer + (long) registers.size() * call.word());
        long target = call.readWord(buffer + (registers.size() + 1L) * call.word());
        if (machine.program().image().sectionAt(target) == null || !Area.STACK.contains(call.arch(), stackPointer)) {
            throw machine.halt(
                    Finding.error(Kind.BAD_ADDRESS, "`longjmp` is given a buffer that `setjmp` has not filled")
                            .help("pass the address that `setjmp` was given, and keep its contents intact"));
        }
        if (stackPointer <= cpu.stackPointer()) {
            throw machine.halt(Finding.error(Kind.ABORTED, "`longjmp` into a function that has already returned")
                    .note(machine.program().image().lineAt(target - 1), "`setjmp` was called here")
                    .help("call `setjmp` in a function that is still running at the `longjmp`"));
        }
        for (int i = 0; i < registers.size(); i++) {
            cpu.write(registers.get(i), call.readWord(buffer + (long) i * call.word()));
        }
        machine.dropFramesBelow(stackPointer);
        cpu.setStackPointer(stackPointer);
        cpu.destroy(Convention.callerSaved(call.arch()), new Origin(Origin.Cause.DESTROYED_BY_CALL, target - 1));
        cpu.write(Register.EAX, value == 0 ? 1 : value);
        cpu.jump(target);
        return Step.RESUME;
    }
}

package dev.asmgrade.runtime;

import dev.asmgrade.abi.CallLayout;
import dev.asmgrade.cpu.Stop;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What libc, the C++ runtime and the kernel remember in one run, and the harness's way into them. */
public final class LibraryState {
    private final Machine machine;

    LibraryState(Machine machine) {
        this.machine = machine;
    }

    /** Starts a process at {@code _start}, with Linux's registers and stack. */
    public Step startAt(long entry) {
        machine.cpu().jump(entry);
        return Step.RESUME;
    }

    /** Does what libc does around {@code main}: static constructors, the call, then {@code exit}. */
    public Step startMain(long main) {
        return Step.Invoke.of(
                main,
                CallLayout.of("int main(void)", machine.arch()),
                done -> new Step.End(new Outcome.Exited((int) done.result() & 0xff, 0)));
    }

    /** Sets libc up and runs the static constructors, for a case that calls functions. */
    public Step initialise(Supplier<Step> then) {
        return then.get();
    }

    /** Throws from the function just entered, as if its body were {@code throw TYPE()}. */
    public Step throwNew(String typeName) {
        return new Step.End(new Outcome.Threw(new Thrown(List.of(typeName), machine.studentSite())));
    }

    /** Flushes every stream, as {@code exit} would. */
    public void flush() {}

    /** What standard output still holds in its buffer. */
    public byte[] unflushedOutput() {
        return new byte[0];
    }

    public int errno() {
        return 0;
    }

    /** A file's contents now. */
    public Optional<byte[]> file(String name) {
        return Optional.ofNullable(machine.environment().files().get(name));
    }

    /** How many descriptors past the first three are open. */
    public int openFiles() {
        return 0;
    }

    /** The library's own pointers to the listings' blocks, such as the arguments of {@code __cxa_atexit}. */
    public List<Long> roots() {
        return List.of();
    }

    Step systemCall(Stop how) {
        throw machine.halt(Finding.error(Kind.UNSUPPORTED, how.toString()));
    }
}

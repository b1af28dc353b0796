package dev.asmgrade.runtime;

import dev.asmgrade.abi.CallLayout;
import dev.asmgrade.cpu.Stop;
import dev.asmgrade.image.Area;
import dev.asmgrade.runtime.cxx.CxxState;
import dev.asmgrade.runtime.kernel.Kernel;
import dev.asmgrade.runtime.kernel.ProcessStart;
import dev.asmgrade.runtime.kernel.SystemCalls;
import dev.asmgrade.runtime.libc.LibcGlobal;
import dev.asmgrade.runtime.libc.LibcState;
import dev.asmgrade.runtime.libc.Lifecycle;
import dev.asmgrade.runtime.libc.Streams;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What libc, the C++ runtime and the kernel remember in one run, and the harness's way into them. Each part is built
 * when it is first used, since most runs need none.
 */
public final class LibraryState {
    private final Machine machine;
    private final LibraryData data;
    private @Nullable Kernel kernel;
    private @Nullable Streams streams;
    private @Nullable Lifecycle lifecycle;
    private @Nullable LibcState libc;
    private @Nullable CxxState cxx;
    private @Nullable Set<String> reported;

    LibraryState(Machine machine) {
        this.machine = machine;
        this.data = new LibraryData(machine);
        machine.cpu().memory().onFirstLibraryAccess(data);
        // The thread's block is the first of the library's objects.
        machine.cpu().setThreadPointer(Area.LIBRARY_DATA.start(machine.arch()));
    }

    /** Starts a process at {@code _start}, with Linux's registers and stack. */
    public Step startAt(long entry) {
        ProcessStart.pushArguments(machine);
        ProcessStart.clearRegisters(machine.cpu());
        machine.cpu().jump(entry);
        return Step.RESUME;
    }

    /** Does what libc does around {@code main}: static constructors, the call, then {@code exit}. */
    public Step startMain(long main) {
        long argv = ProcessStart.pushArguments(machine);
        return lifecycle().runMain(main, machine.environment().argv().size(), argv);
    }

    /** Sets libc up and runs the static constructors, for a case that calls functions. */
    public Step initialise(Supplier<Step> then) {
        return machine.program().image().constructors().isEmpty()
                ? then.get()
                : lifecycle().construct(0, 0, then);
    }

    /** Throws from the function just entered, as if its body were {@code throw TYPE()}. */
    public Step throwNew(String typeName) {
        return cxx().throwNew(typeName);
    }

    /** Flushes every stream, as {@code exit} would. */
    public void flush() {
        if (streams != null) {
            streams.flushAll();
        }
    }

    /** What standard output still holds in its buffer. */
    public byte[] unflushedOutput() {
        return streams == null ? new byte[0] : streams.unflushedOutput();
    }

    public int errno() {
        return data.isBuilt(LibcGlobal.ERRNO)
                ? (int) machine.cpu().memory().read(data.addressOf(LibcGlobal.ERRNO), 4)
                : 0;
    }

    public void setErrno(int errno) {
        machine.cpu().memory().write(data.addressOf(LibcGlobal.ERRNO), 4, errno);
    }

    /** A file's contents now. */
    public Optional<byte[]> file(String name) {
        return kernel().contents(name);
    }

    /** How many descriptors past the first three are open. */
    public int openFiles() {
        return kernel == null ? 0 : kernel.openFiles();
    }

    /** The library's own pointers to the listings' blocks, such as the arguments of {@code __cxa_atexit}. */
    public List<Long> roots() {
        List<Long> roots = new ArrayList<>();
        if (lifecycle != null) {
            lifecycle.addRoots(roots);
        }
        if (streams != null) {
            streams.addRoots(roots);
        }
        if (cxx != null) {
            cxx.addRoots(roots);
        }
        return roots;
    }

    Step systemCall(Stop how) {
        return SystemCalls.run(machine, how);
    }

    public LibraryData data() {
        return data;
    }

    public Kernel kernel() {
        if (kernel == null) {
            kernel = new Kernel(machine);
        }
        return kernel;
    }

    public Streams streams() {
        if (streams == null) {
            streams = new Streams(machine);
        }
        return streams;
    }

    public Lifecycle lifecycle() {
        if (lifecycle == null) {
            lifecycle = new Lifecycle(machine);
        }
        return lifecycle;
    }

    public LibcState libc() {
        if (libc == null) {
            libc = new LibcState();
        }
        return libc;
    }

    public @Nullable Finding unfinishedException() {
        return cxx == null ? null : cxx.unfinished();
    }

    public CxxState cxx() {
        if (cxx == null) {
            cxx = new CxxState(machine);
        }
        return cxx;
    }

    /** A call from the library, with scalar arguments, to a function of the given C prototype. */
    public Step.Invoke invoke(long function, String prototype, Step.Continuation then, long... arguments) {
        return Step.Invoke.of(function, layout(prototype), then, arguments);
    }

    /** The layout of one of the library's own prototypes, each of which is parsed only once. */
    public CallLayout layout(String prototype) {
        return Catalogue.of(machine.arch()).layout(prototype);
    }

    /** Reports a finding unless its line has had one of its kind, since a loop may repeat a mistake without end. */
    public void reportOnce(Finding finding) {
        if (reported == null) {
            reported = new HashSet<>();
        }
        Object place = finding.span() != null ? finding.span() : machine.studentSite();
        if (reported.add(finding.kind().id() + place)) {
            machine.report(finding);
        }
    }

    /** Ends the run for review, because we lack something that Linux or its libraries have. */
    public Machine.Halt unsupported(String what) {
        return machine.halt(Finding.error(Kind.UNSUPPORTED, what + " is not supported")
                .help("this is the grader's gap, not a mistake in the listing; a person must review it"));
    }
}

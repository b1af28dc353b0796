package dev.asmgrade.runtime;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.abi.SymbolNames;
import dev.asmgrade.cpu.CallStack;
import dev.asmgrade.cpu.Cpu;
import dev.asmgrade.cpu.Fault;
import dev.asmgrade.image.Area;
import dev.asmgrade.image.Image;
import dev.asmgrade.image.Owner;
import dev.asmgrade.image.Section;
import dev.asmgrade.image.Symbol;
import dev.asmgrade.runtime.libc.LibcGlobal;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Plural;
import dev.asmgrade.source.Span;
import dev.asmgrade.x86.Disassembly;
import dev.asmgrade.x86.Mnemonics;
import dev.asmgrade.x86.Register;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/** Turns what the processor refused into a finding, and names the classic cause when it is certain. */
final class FaultExplainer {
    private static final int PAGE = 4096;
    /** With more calls than this running, and one for each so many steps, a run is taken for endless recursion. */
    private static final int RUNAWAY_DEPTH = 1000;

    private static final int WIDEST_PADDING = 64;
    private static final int LOOP_SEARCH = 400;

    private final Machine machine;
    private final Cpu cpu;
    private final Image image;

    FaultExplainer(Machine machine) {
        this.machine = machine;
        this.cpu = machine.cpu();
        this.image = machine.program().image();
    }

    Finding explain(Fault fault) {
        long address = fault.address();
        return switch (fault.type()) {
            case READ, WRITE -> access(fault);
            case MISALIGNED ->
                Finding.error(Kind.BAD_ADDRESS, instruction() + " needs an address that is a multiple of 16" + inside())
                        .at(null, "the address is " + Addresses.hex(address))
                        .help(
                                "align the data or the stack to 16 bytes, or use an unaligned move such as `movups` or `movdqu`");
            case NO_CODE -> noCode(address);
            case BAD_RETURN -> badReturn(address);
            case DIVIDE_BY_ZERO ->
                Finding.error(Kind.DIVIDE_ERROR, "division by zero" + inside())
                        .help("test the divisor before dividing");
            case QUOTIENT_TOO_LARGE ->
                Finding.error(
                                Kind.DIVIDE_ERROR,
                                "the quotient does not fit in " + 8 * fault.size() + " bits" + inside())
                        .help(quotientAdvice((int) fault.size()));
            case INVALID_OPCODE ->
                machine.program().instructionAt(cpu.site()).mnemonic().startsWith("ud")
                        ? Finding.error(Kind.ABORTED, "the program reached " + instruction() + ", which stops it")
                        : Finding.error(Kind.BAD_ADDRESS, "control reached bytes that are no instruction")
                                .help(
                                        "keep data out of the way of the code: jump over it, or move it to a data section");
            case TRAP ->
                Finding.error(Kind.ABORTED, "Linux stops a program that runs " + instruction())
                        .help("it is a breakpoint, an interrupt or an instruction for the kernel");
            case UNSUPPORTED ->
                Finding.error(
                                Kind.UNSUPPORTED,
                                instruction() + " is a real instruction that asmgrade cannot run"
                                        // These are known, but for MMX and segment registers.
                                        + (instruction().matches("`(mov[dq]?|p[a-z]+)`") ? " with these operands" : "")
                                        + inside())
                        .help("this is no mistake of yours; a teacher must grade it by hand");
        };
    }

    Finding outOfSteps() {
        Finding finding = Finding.error(Kind.LIMIT, "still running after " + cpu.steps() + " steps");
        if (cpu.calls().depth() > RUNAWAY_DEPTH && cpu.calls().depth() > cpu.steps() / RUNAWAY_DEPTH) {
            return finding.note(cpu.calls().depth() + " calls are running")
                    .help("check that each recursive call moves towards the base case");
        }
        long site = machine.studentSite();
        long address = site;
        for (int i = 0; i < LOOP_SEARCH && site != 0 && image.sectionAt(address) == image.sectionAt(site); i++) {
            Disassembly instruction = machine.program().instructionAt(address);
            long target = Mnemonics.jumpTarget(
                    image.arch(),
                    requireNonNull(image.sectionAt(site)).bytes(),
                    (int) (address - requireNonNull(image.sectionAt(site)).address()),
                    address);
            if (target != 0 && target <= site) {
                // Where a function starts with its loop, the later label is the loop's.
                Symbol label = image.symbols().stream()
                        .filter(symbol -> symbol.address() == target)
                        .max(Comparator.comparingInt(symbol -> symbol.definition() == null
                                ? 0
                                : symbol.definition().line()))
                        .orElse(null);
                String name = label != null ? "the loop `" + SymbolNames.sourceName(label.name()) + "`" : "the loop";
                return finding.at(image.lineAt(address), "this keeps jumping back")
                        .note(image.lineAt(target), name + " starts here")
                        .help(
                                "check that each round moves towards the exit, and that the exit's condition can come true");
            }
            address += Math.max(1, instruction.length());
        }
        return finding.help("look for a loop that never ends, or a `rep` with a huge count");
    }

    private static String advice(Block block, long address, boolean dangling) {
        if (block.holdsException() && dangling) {
            return "take all that you need from an exception before `__cxa_end_catch`";
        }
        if (block.holdsException() && address < block.address()) {
            return "a landing pad is given a handle: pass it to `__cxa_begin_catch`, which returns the object";
        }
        return dangling
                ? "take all that you need from a block before you free it"
                : "check the block's size, the index, and the width of the access";
    }

    private Finding access(Fault fault) {
        long address = fault.address();
        boolean writes = fault.type() == Fault.Type.WRITE;
        String access = (writes ? "write of " : "read of ") + Addresses.bytes(fault.size());
        String unbuilt = machine.program().library().unbuiltAt(address).orElse(null);
        if (unbuilt != null) {
            return Finding.error(
                            Kind.UNSUPPORTED,
                            "`" + SymbolNames.sourceName(unbuilt)
                                    + "` is a real part of the library that asmgrade does not have")
                    .help("this is no mistake of yours; a teacher must grade it by hand");
        }
        long bad = firstBadByte(fault);
        Block block = Addresses.blockNear(machine, bad);
        if (block != null) {
            boolean dangling = block.isFreed() && bad >= block.address() && bad <= block.end();
            String where = Addresses.describe(machine, dangling ? address : bad);
            boolean straddles = !dangling && bad != address;
            Finding finding = Finding.error(
                    dangling ? Kind.USE_AFTER_FREE : Kind.OUT_OF_BOUNDS,
                    access
                            + (straddles
                                    ? " runs " + where.replace("just past", "past")
                                    : ", " + where.replace("the start", "at the start"))
                            + inside());
            return Addresses.withLife(finding, machine, block).help(advice(block, bad, dangling));
        }
        if (address == LibcGlobal.ERRNO.address(machine.arch()) && bad != address) {
            return Finding.error(Kind.OUT_OF_BOUNDS, access + " runs past the end of `errno`, which has 4 bytes")
                    .help("`errno` is an `int`: use a 32-bit register");
        }
        for (Symbol global : image.symbols()) {
            long excess = bad - global.address() - global.size();
            if (global.owner() == Owner.TEACHER
                    && global.size() > 0
                    && excess >= 0
                    && isPadding(bad - excess, excess + 1)) {
                return Finding.error(
                                Kind.OUT_OF_BOUNDS,
                                access + (bad == address ? ", " : " runs ") + "past the end of `"
                                        + SymbolNames.sourceName(global.name()) + "`, which has "
                                        + Addresses.bytes(global.size()) + inside())
                        .help("check the variable's type, the index, and the width of the access");
            }
        }
        long stackBottom =
                Area.STACK.end(machine.arch()) - machine.environment().limits().stack();
        if (bad < stackBottom && Area.STACK.contains(machine.arch(), bad) && bad >= cpu.stackPointer() - PAGE) {
            return Finding.error(
                            Kind.STACK_OVERFLOW,
                            "the stack's "
                                    + Addresses.bytes(
                                            machine.environment().limits().stack()) + " ran out, with "
                                    + Plural.of(cpu.calls().depth(), "call")
                                    + " running")
                    .help(
                            cpu.calls().depth() > 50
                                    ? "check that each recursive call moves towards the base case"
                                    : "look for a loop that pushes more than it pops");
        }
        if (writes && cpu.memory().isReadable(address, fault.size())) {
            return Finding.error(Kind.BAD_ADDRESS, access + " to read-only memory" + located(address) + inside())
                    .help("data that changes belongs in `.data` or `.bss`");
        }
        String target = address >= 0 && address < PAGE && !namesNumber(address)
                ? " through a null pointer" + (address == 0 ? "" : ", plus " + address)
                : " at " + Addresses.hex(address) + ", where there is no memory";
        return withCause(Finding.error(Kind.BAD_ADDRESS, access + target + inside()), address);
    }

    /** Whether a short range holds nothing that may be read. */
    private boolean isPadding(long address, long length) {
        return length <= WIDEST_PADDING
                && LongStream.range(address, address + length)
                        .noneMatch(at -> cpu.memory().isReadable(at, 1));
    }

    private long firstBadByte(Fault fault) {
        long address = fault.address();
        long end = address + Math.min(fault.size(), 1 << 26);
        while (address < end - 1 && cpu.memory().isReadable(address, 1)) {
            address++;
        }
        return address;
    }

    private Finding withCause(Finding finding, long address) {
        if (namesNumber(address)) {
            return finding.at(null, "without `$`, the number is an address")
                    .help("write `$" + address + "` for the number itself");
        }
        if (address >= 0 && address < PAGE && machine.heap().refusedSize() != 0) {
            return withWriter(finding, address)
                    .note("a request for "
                            + Long.toUnsignedString(machine.heap().refusedSize())
                            + " bytes failed, since the heap's limit is "
                            + machine.environment().limits().heap())
                    .help("check the size that you ask for, and test the result for null");
        }
        long whole = Addresses.uncut(machine, address);
        if (whole != 0) {
            return withWriter(
                            finding.note("that is the low half of " + Addresses.hex(whole) + ", "
                                    + Addresses.describe(machine, whole)),
                            address)
                    .help("a pointer was cut to 32 bits: move and store pointers with 64-bit registers");
        }
        for (Symbol symbol : image.symbols()) {
            Section section = image.sectionAt(symbol.address());
            boolean loaded = section != null
                    && (cpu.memory().peek(symbol.address(), machine.arch().wordSize()) == address
                            || cpu.memory().peek(symbol.address(), 4) == address);
            if (loaded && address >>> 16 != 0) {
                return withWriter(
                                finding.note(
                                        symbol.definition(),
                                        "that value is the contents of `" + symbol.name() + "`, not its address"),
                                address)
                        .help("take the address with `lea`, or with `$" + symbol.name() + "` in AT&T syntax");
            }
        }
        return withWriter(finding, address)
                .help(
                        address >= 0 && address < PAGE
                                ? "test the pointer for null before using it"
                                : "check where the address came from");
    }

    /** Whether the student's AT&T instruction has this number, bare, as its source. */
    private boolean namesNumber(long address) {
        Span span = inside().isEmpty() ? image.lineAt(cpu.site()) : null;
        String[] words = span == null ? new String[0] : span.text().split("[\\s,]+", -1);
        return words.length > 1
                && !words[1].contains("[")
                && (words[1].equals(Long.toString(address)) || words[1].equalsIgnoreCase(Addresses.hex(address)));
    }

    /** Adds the line that set the register which the bad address came from, if the instruction names just one. */
    private Finding withWriter(Finding finding, long address) {
        History history = machine.history();
        Activation top = machine.top();
        if (history == null || (top != null && top.callee() == Owner.TEACHER)) {
            return finding;
        }
        String text =
                inside().isEmpty() ? machine.program().instructionAt(cpu.site()).text() : "[rdi rsi rdx rcx]";
        String operand = text.substring(
                Math.max(0, text.indexOf('[')), text.indexOf(']') < 0 ? text.length() : text.indexOf(']'));
        for (int number = 0; number < 2 * machine.arch().wordSize(); number++) {
            Register register = Register.general(number, machine.arch().bits());
            long distance = address - cpu.peek(register);
            if (distance >= -256
                    && distance < PAGE
                    && operand.contains(register.id())
                    && history.writerOf(register) != 0) {
                return finding.note(
                        image.lineAt(history.writerOf(register)), "`" + register.id() + "` was last set here");
            }
        }
        return finding;
    }

    private Finding noCode(long address) {
        Section from = image.sectionAt(cpu.site());
        if (from != null && address == from.end()) {
            return Finding.error(Kind.BAD_ADDRESS, "control runs off the end of the code" + inside())
                    .at(null, "nothing comes after this")
                    .help(
                            cpu.calls().depth() == 0
                                    ? "`_start` must end with the exit system call"
                                    : "end the function with `ret`");
        }
        Symbol label = image.symbols().stream()
                .filter(symbol -> symbol.address() == address && symbol.owner() == Owner.STUDENT)
                .findFirst()
                .orElse(null);
        if (label != null && (image.ownerOf(cpu.site()) != Owner.STUDENT || cpu.site() == address)) {
            return Finding.error(Kind.BAD_ADDRESS, "there is no code at `" + SymbolNames.sourceName(label.name()) + "`")
                    .at(label.definition(), "it is called, and starts here")
                    .help(
                            image.sectionAt(address) == null
                                    ? "write the function's instructions after its label, and end with `ret`"
                                    : "code belongs in the `.text` section");
        }
        Finding finding = Finding.error(
                Kind.BAD_ADDRESS,
                "jump to "
                        + (address == 0
                                ? "a null pointer"
                                : Addresses.hex(address) + located(address) + ", where there is no code")
                        + inside());
        return image.sectionAt(address) == null
                ? withCause(finding, address)
                : finding.help("code belongs in the `.text` section");
    }

    private Finding badReturn(long address) {
        CallStack calls = cpu.calls();
        if (calls.depth() == 0) {
            return Finding.error(Kind.BAD_ADDRESS, "`ret` with no call to return from")
                    .help("nothing called this code; `_start` must end with the exit system call");
        }
        long slot = calls.stackPointer(calls.depth() - 1);
        long left = slot - cpu.stackPointer();
        History history = machine.history();
        if (left == 0) {
            Finding finding = Finding.error(Kind.STACK_IMBALANCE, "the return address was overwritten" + inside())
                    .at(null, "this would go to " + Addresses.hex(address));
            return (history == null
                            ? finding
                            : finding.note(image.lineAt(history.writerOf(slot)), "it was last written here"))
                    .help("keep locals and buffers below the return address, and within the room that you made");
        }
        Finding finding = Finding.error(
                        Kind.STACK_IMBALANCE,
                        (left > 0
                                        ? "`ret` with " + Addresses.bytes(left) + " still on the stack"
                                        : "`ret` with " + Addresses.bytes(-left) + " too many taken off the stack")
                                + inside())
                .at(null, "the return address is not on top");
        if (history != null
                && history.narrowPush() != 0
                && left % machine.arch().wordSize() != 0) {
            return finding.note(image.lineAt(history.narrowPush()), "this moves the stack pointer by only 2 bytes")
                    .help("push and pop whole words: an `int` takes "
                            + machine.arch().wordSize() + " bytes on the stack");
        }
        return finding.help("undo every push and subtraction before `ret`"
                + (machine.arch() == Arch.I386 ? ", the arguments of calls included" : ""));
    }

    private String quotientAdvice(int size) {
        boolean signed = machine.program().instructionAt(cpu.site()).mnemonic().equals("idiv");
        String high =
                size == 1 ? "ah" : Register.RDX.resizedTo(8 * Math.max(2, size)).id();
        return "the dividend's upper half is `" + high + "`: "
                + (signed
                        ? "sign-extend into it first, with "
                                + (size == 8 ? "`cqo`" : size == 4 ? "`cdq`" : size == 2 ? "`cwd`" : "`cbw`")
                        : "set it to zero first");
    }

    private String instruction() {
        return "`" + machine.program().instructionAt(cpu.site()).mnemonic() + "`";
    }

    private String located(long address) {
        String where = Addresses.describe(machine, address);
        return where.isEmpty() ? "" : " (" + where + ")";
    }

    /** Names the function that the student called, when the fault is inside another owner's code. */
    private String inside() {
        List<Activation> activations = machine.activations();
        for (int i = activations.size() - 1; i >= 0 && activations.get(i).callee() != Owner.STUDENT; i--) {
            if (activations.get(i).caller() == Owner.STUDENT || i == 0) {
                return ", inside " + machine.program().nameAt(activations.get(i).entry());
            }
        }
        return "";
    }
}

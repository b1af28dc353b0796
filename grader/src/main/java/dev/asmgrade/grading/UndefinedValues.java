package dev.asmgrade.grading;

import dev.asmgrade.cpu.Origin;
import dev.asmgrade.cpu.Taint;
import dev.asmgrade.image.Image;
import dev.asmgrade.image.Owner;
import dev.asmgrade.runtime.Addresses;
import dev.asmgrade.runtime.Block;
import dev.asmgrade.runtime.History;
import dev.asmgrade.runtime.Machine;
import dev.asmgrade.runtime.Program;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Span;
import dev.asmgrade.x86.Register;

/** Words for an outcome that depends on a value which was never set. */
final class UndefinedValues {
    private UndefinedValues() {}

    static Finding unlocated() {
        return Finding.error(Kind.UNINITIALISED, "the outcome depends on a value that was never set")
                .help("give each register and each byte of memory a value before you use it");
    }

    /** Says what came of the undefined value, when the failure was a place left unset. */
    static Finding withEffect(Finding cause, Finding effect) {
        if (effect == cause || effect.kind() == Kind.UNINITIALISED) {
            return cause;
        }
        Finding noted = cause.note("with one possible value, " + effect.message());
        return cause.span() == null ? noted.at(effect.span()) : noted;
    }

    static Finding explain(Program program, History.Use use, History history) {
        Image image = program.image();
        Taint taint = use.taint();
        boolean readByStudent = taint.firstRead() != 0 && image.ownerOf(taint.firstRead()) == Owner.STUDENT;
        long call = history.callerOf(taint.firstRead());
        long read = readByStudent ? taint.firstRead() : call != 0 ? call : use.site();
        Register register = taint.register();
        String what = register != null
                ? "`"
                        + (register.isXmm()
                                        ? register
                                        : register.resizedTo(image.arch().bits()))
                                .id() + "`"
                : taint.address() == 0 ? "a flag" : "memory";
        Span origin = image.lineAt(taint.origin().site());
        Finding finding = switch (taint.origin().cause()) {
            case UNSET_REGISTER ->
                error(what + " is used, and was never set")
                        .help(
                                register == null
                                        ? "compare or test before a conditional instruction"
                                        : "give " + what + " a value first: registers do not start at zero");
            case UPPER_HALF_OF_ARGUMENT ->
                error("the upper half of " + what + " is used, but the argument has only 32 bits")
                        .help(
                                register != null && register.isXmm()
                                        ? "a `float` needs the instructions that end in `ss`, or `cvtss2sd` first"
                                        : "use the 32-bit register, or extend it first with `movsxd` (`movslq`) or a 32-bit `mov`");
            case ABOVE_NARROW_RESULT ->
                error("the upper bits of " + what + " are used, but the result is narrower")
                        .note(origin, "this call sets only `al` or `ax`")
                        .help("test the narrow register, or extend it first with `movzx` or `movsx`");
            case UNDEFINED_FLAG ->
                error("a flag is used that an earlier instruction left undefined")
                        .note(origin, "CPUs differ in what this does to the flag")
                        .help("compare or test the result first");
            case FRESH_STACK ->
                error("stack memory is used before anything was stored in it")
                        .help("store a value in the local first, and check its offset and width");
            case FRESH_HEAP ->
                isPastBlock(history.machine(), taint.address())
                        ? error("bytes past the end of a block are used")
                                .help(
                                        "a vector may overlap the end: mask off the extra lanes, or handle the last elements one by one")
                        : (origin == null
                                        ? error("a byte of an argument's block is used, and was never set")
                                        : error("a byte of a new block is used, and was never set")
                                                .note(origin, "the block was allocated here"))
                                .help("new memory holds garbage: store every field, at its full width");
            case DESTROYED_BY_CALL ->
                error((register == null && taint.address() != 0 ? "stack memory below the stack pointer" : what)
                                + " is used after a call destroyed it")
                        .note(origin, "this call may change it")
                        .help(
                                register != null
                                        ? "keep the value in a callee-saved register or on the stack across the call"
                                        : taint.address() != 0
                                                ? "subtract from the stack pointer to make room: a call overwrites all below it"
                                                : "test the result again after the call");
        };
        boolean leftUnset = use.byJudge() && !readByStudent && call == 0;
        finding = image.ownerOf(read) == Owner.STUDENT
                ? finding.at(
                        image.lineAt(read),
                        leftUnset
                                ? "it is still unset here"
                                : readByStudent ? "it is read here" : "it is used in this call")
                : taint.origin().cause() == Origin.Cause.UNSET_REGISTER
                        ? finding.at(origin, "the function that starts here leaves it unset")
                        : finding;
        long writer = register == null || register.isXmm() ? 0 : history.writerOf(register);
        if (leftUnset && taint.origin().cause() == Origin.Cause.UNSET_REGISTER && writesLowPart(program, writer)) {
            return error("only the low part of " + what + " is set")
                    .at(finding.span(), "the rest is still unset here")
                    .note(image.lineAt(writer), "this keeps the other bits as they were")
                    .help("extend it with `movzx` or `movsx`, or clear the whole register first");
        }
        if (readByStudent && use.site() != read && !use.byJudge() && image.lineAt(use.site()) != null) {
            finding = finding.note(image.lineAt(use.site()), "it decides what happens here");
        }
        String mnemonic =
                image.sectionAt(read) == null ? "" : program.instructionAt(read).mnemonic();
        if (register != null
                && !register.isXmm()
                && register.number() == Register.RDX.number()
                && mnemonic.endsWith("div")) {
            return finding.help("`" + mnemonic + "` divides edx:eax (or rdx:rax): "
                    + (mnemonic.equals("idiv") ? "sign-extend first, with `cdq` or `cqo`" : "set edx to zero first"));
        }
        if (register != null
                && !register.isXmm()
                && register.number() == Register.RBP.number()
                && taint.origin().cause() == Origin.Cause.UNSET_REGISTER) {
            return finding.help("a frame pointer must be set up first: push it, then copy the stack pointer into it");
        }
        if (history.narrowPush() != 0 && register == null) {
            return finding.note(image.lineAt(history.narrowPush()), "this moves the stack pointer by only 2 bytes")
                    .help("push a whole word for an `int`");
        }
        return finding;
    }

    private static boolean writesLowPart(Program program, long site) {
        return program.image().ownerOf(site) == Owner.STUDENT
                && program.instructionAt(site).text().matches("(set|mov)\\w* +[a-d][lx](,.*)?");
    }

    private static boolean isPastBlock(Machine machine, long address) {
        Block block = Addresses.blockNear(machine, address);
        return block != null && address >= block.end();
    }

    private static Finding error(String message) {
        return Finding.error(Kind.UNINITIALISED, message);
    }
}

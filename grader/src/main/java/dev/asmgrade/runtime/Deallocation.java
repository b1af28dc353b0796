package dev.asmgrade.runtime;

import dev.asmgrade.image.Area;
import dev.asmgrade.image.Image;
import dev.asmgrade.image.Symbol;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Span;
import org.jspecify.annotations.Nullable;

/** Judges one pointer that is handed to {@code free}, {@code realloc} or a {@code delete}, and explains a wrong one. */
public final class Deallocation {
    private final Machine machine;
    private final long pointer;
    private final Block.Family family;
    private final String function;

    /** {@code family} is the one whose blocks {@code function} frees. */
    public Deallocation(Machine machine, long pointer, Block.Family family, String function) {
        this.machine = machine;
        this.pointer = pointer;
        this.family = family;
        this.function = function;
    }

    /** The block to free. Null if there is none, and the exercise lets the run go on. */
    public @Nullable Block check() {
        Block block = machine.heap().blockAt(pointer);
        if (block == null) {
            machine.report(startsNoBlock());
        } else if (block.isFreed()) {
            machine.report(freedTwice(block));
        } else if (block.family() == Block.Family.ARGUMENT || block.maker() == Block.Maker.LIBRARY) {
            machine.report(notTheListings(block));
        } else {
            if (block.family() != family && !isPairedByProgram(block)) {
                machine.report(wrongFamily(block));
            }
            return block;
        }
        return null;
    }

    /** Checks the size that a sized {@code delete} was given. */
    public void checkSize(Block block, long size) {
        if (size == block.size() || block.family() != family || replaces(Replaceable.allocator(family))) {
            return;
        }
        String help = family == Block.Family.NEW_ARRAY
                ? "pass the size that `new[]` was given, which includes the array cookie"
                : "pass the size that `new` was given: that of the whole object, not of a pointer or a base class";
        Finding finding = Finding.error(
                Kind.MISMATCHED_FREE,
                "`" + function + "` is told that the block has " + Long.toUnsignedString(size) + " bytes, but it has "
                        + block.size());
        machine.report(withOrigin(finding, block).help(help));
    }

    /** A program that replaces one half of a pair decides for itself what the other half may be given. */
    private boolean isPairedByProgram(Block block) {
        return replaces(Replaceable.allocator(family))
                || (family == Block.Family.NEW_ARRAY
                        && replaces(Replaceable.NEW)
                        && block.family() == Block.Family.MALLOC)
                || replaces(Replaceable.deallocator(block.family()));
    }

    private boolean replaces(Replaceable replaceable) {
        return machine.program().library().isReplaced(machine.program().image(), replaceable);
    }

    private Finding freedTwice(Block block) {
        return withOrigin(Finding.error(Kind.DOUBLE_FREE, "`" + function + "` of a block that is already freed"), block)
                .note(lineAt(block.freeSite()), "it was first freed here")
                .help("free each block once: check who owns it, and whether a function that you call frees it");
    }

    private Finding wrongFamily(Block block) {
        Block.Family made = block.family();
        Finding finding = Finding.error(
                Kind.MISMATCHED_FREE, "`" + function + "` of a block that came from `" + made.allocator() + "`");
        return withOrigin(finding, block).help("free it with " + spelling(made));
    }

    private static String spelling(Block.Family family) {
        return switch (family) {
            case NEW -> "`operator delete` (`_ZdlPv`)";
            case NEW_ARRAY -> "`operator delete[]` (`_ZdaPv`)";
            default -> "`free`";
        };
    }

    private Finding notTheListings(Block block) {
        return block.maker() == Block.Maker.LIBRARY
                ? invalid("a block that belongs to the library")
                        .help("close a stream with `fclose`; an exception is freed by `__cxa_end_catch`")
                : invalid("memory that belongs to the caller")
                        .help("the caller did not allocate this argument for you to free; leave it alone");
    }

    private Finding startsNoBlock() {
        Block block = machine.heap().blockNear(pointer);
        if (block == null) {
            return outsideHeap();
        }
        if (block.family() == Block.Family.ARGUMENT) {
            return notTheListings(block);
        }
        long offset = pointer - block.address();
        if (block.family() == Block.Family.NEW_ARRAY && isCookie(block, offset)) {
            return block.isFreed() ? freedTwice(block) : pastCookie(block, offset);
        }
        String where =
                offset < 0 ? -offset + " bytes before a block" : Addresses.bytes(offset) + " past the start of a block";
        String help = offset < 0 && family == Block.Family.NEW_ARRAY
                ? "this block has no array cookie to step back over: pass the address that the allocator returned"
                : "keep the address that the allocator returned, and pass that";
        return withOrigin(invalid("a pointer " + where), block).help(help);
    }

    /** A cookie is a word, or as long as the elements' alignment, and ends in a count that divides the rest. */
    private boolean isCookie(Block block, long offset) {
        int word = machine.arch().wordSize();
        if (offset < word || offset > block.size() || Long.bitCount(offset) != 1 || pointer % offset != 0) {
            return false;
        }
        long count = count();
        long rest = block.size() - offset;
        return count == 0 ? rest == 0 : count > 0 && count <= rest && rest % count == 0;
    }

    private long count() {
        int word = machine.arch().wordSize();
        return machine.cpu().memory().peek(pointer - word, word);
    }

    private Finding pastCookie(Block block, long offset) {
        boolean isArrayDelete = family == Block.Family.NEW_ARRAY;
        Finding finding = isArrayDelete
                ? invalid("an array's first element, not of its block")
                : Finding.error(Kind.MISMATCHED_FREE, "`" + function + "` of an array that came from `new[]`");
        return withOrigin(finding, block)
                .note("the block starts " + offset + " bytes earlier, with the array cookie, which holds the count "
                        + count())
                .help(
                        isArrayDelete
                                ? "subtract " + offset + " from the pointer before the call"
                                : "use `delete[]`: destroy every element, then pass the pointer less " + offset + " to "
                                        + spelling(Block.Family.NEW_ARRAY));
    }

    private Finding outsideHeap() {
        Arch arch = machine.arch();
        Image image = machine.program().image();
        if (Area.STACK.contains(arch, pointer)) {
            return invalid("an address on the stack")
                    .help("only heap blocks are freed; for an object on the stack, call its destructor alone");
        }
        if (image.sectionAt(pointer) != null) {
            Symbol symbol = image.symbolBefore(pointer);
            return invalid(symbol == null ? "static data" : "static data, in `" + symbol.name() + "`")
                    .help(
                            "only heap blocks are freed; if the pointer is stored there, load it rather than its address");
        }
        long widened = pointer | (Area.HEAP.start(arch) & -1L << 32);
        boolean isCut = pointer >>> 32 == 0 && machine.heap().blockAt(widened) != null;
        return invalid("0x" + Long.toHexString(pointer) + ", which is no block's address")
                .help(
                        isCut
                                ? "this is a block's address cut to 32 bits: move pointers with 64-bit registers"
                                : "pass the address that the allocator returned");
    }

    private Finding invalid(String what) {
        return Finding.error(Kind.INVALID_FREE, "`" + function + "` of " + what);
    }

    private Finding withOrigin(Finding finding, Block block) {
        String what = "the block of " + Addresses.bytes(block.size());
        if (block.family() == Block.Family.ARGUMENT) {
            return finding.note(what + " is the caller's");
        }
        Span line = lineAt(block.allocationSite());
        String by = " by `" + block.family().allocator() + "`";
        return finding.note(line, what + (line == null ? " was allocated for the caller" : " was allocated here") + by);
    }

    private @Nullable Span lineAt(long site) {
        return machine.program().image().lineAt(site);
    }
}

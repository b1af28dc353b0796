package dev.asmgrade.runtime;

import dev.asmgrade.abi.SymbolNames;
import dev.asmgrade.image.Area;
import dev.asmgrade.image.Symbol;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Plural;
import dev.asmgrade.source.Span;
import org.jspecify.annotations.Nullable;

/** Says where an address lies, in the student's terms. */
public final class Addresses {
    private Addresses() {}

    public static String hex(long value) {
        return "0x" + Long.toHexString(value);
    }

    public static String bytes(long count) {
        return Plural.of(count, "byte");
    }

    /** Such as "4 bytes past the end of a 12-byte block from `new`"; empty where nothing is near. */
    public static String describe(Machine machine, long address) {
        Block block = blockNear(machine, address);
        if (block != null) {
            long offset = address - block.address();
            String where = offset < 0
                    ? bytes(-offset) + " before "
                    : offset == 0 && block.size() > 0
                            ? "the start of "
                            : offset < block.size()
                                    ? bytes(offset) + " into "
                                    : offset == block.size()
                                            ? "just past the end of "
                                            : bytes(offset - block.size()) + " past the end of ";
            return where + describe(block);
        }
        Symbol symbol = machine.program().image().symbolBefore(address);
        if (symbol != null) {
            return "`" + SymbolNames.sourceName(symbol.name())
                    + (address == symbol.address() ? "" : "+" + (address - symbol.address())) + "`";
        }
        return Area.STACK.contains(machine.arch(), address) ? "on the stack" : "";
    }

    public static String describe(Block block) {
        String size = Long.toString(block.size());
        String article = block.isFreed()
                ? "a freed "
                : size.startsWith("8") || size.equals("11") || size.equals("18") ? "an " : "a ";
        if (block.holdsException()) {
            return article + size + "-byte exception object";
        }
        return article + size + "-byte block "
                + (block.family() == Block.Family.ARGUMENT
                        ? "that the case passed"
                        : "from `" + block.family().allocator() + "`");
    }

    public static @Nullable Block blockNear(Machine machine, long address) {
        return Area.HEAP.contains(machine.arch(), address) ? machine.heap().blockNear(address) : null;
    }

    /** Adds the lines that allocated and freed a block. */
    public static Finding withLife(Finding finding, Machine machine, Block block) {
        Span allocated = block.maker() == Block.Maker.CASE
                ? null
                : machine.program().image().lineAt(block.allocationSite());
        Span freed = block.isFreed() ? machine.program().image().lineAt(block.freeSite()) : null;
        boolean thrown = block.holdsException();
        Finding noted = allocated == null
                ? finding
                : finding.note(
                        allocated, thrown ? "the exception was made in this call" : "the block was allocated here");
        return freed == null ? noted : noted.note(freed, thrown ? "it was destroyed here" : "the block was freed here");
    }

    /** The heap or stack address that this is the low half of; 0 if it is none. */
    public static long uncut(Machine machine, long value) {
        if (machine.arch() == Arch.I386 || (value >>> 32 != 0 && value != (int) value)) {
            return 0;
        }
        long low = value & 0xffffffffL;
        long onHeap = Area.HEAP.start(Arch.X86_64) >>> 32 << 32 | low;
        long onStack = Area.STACK.start(Arch.X86_64) >>> 32 << 32 | low;
        boolean nearFrames = low < 0xffffe000L && onStack >= machine.cpu().stackPointer() - 128;
        return blockNear(machine, onHeap) != null ? onHeap : nearFrames ? onStack : 0;
    }
}

package dev.asmgrade.grading;

import dev.asmgrade.exercise.Expectation;
import dev.asmgrade.exercise.Value;
import dev.asmgrade.runtime.Addresses;
import dev.asmgrade.runtime.Block;
import dev.asmgrade.runtime.Machine;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Plural;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs the blocks that are left with those that {@code heap.live} lists, in any order. */
final class LiveBlocks {
    private static final int MAX_TRIES = 200_000;

    private final Machine machine;
    private final Matcher matcher;
    private final Bindings bindings;
    private final List<Expectation.LiveBlock> expected;
    private final List<Block> blocks;
    private final BitSet taken = new BitSet();
    private int tries;
    private int furthest = -1;
    private @Nullable Finding failure;

    LiveBlocks(Machine machine, Matcher matcher, Bindings bindings, List<Expectation.LiveBlock> expected) {
        this.machine = machine;
        this.matcher = matcher;
        this.bindings = bindings;
        this.expected = expected;
        this.blocks = Leaks.live(machine);
    }

    @Nullable
    Finding judge() {
        if (!pairFrom(0)) {
            return failure;
        }
        List<Block> extra = IntStream.range(0, blocks.size())
                .filter(i -> !taken.get(i))
                .mapToObj(blocks::get)
                .toList();
        return extra.isEmpty()
                ? null
                : Leaks.finding(
                        machine,
                        extra,
                        "the case expects "
                                + (expected.isEmpty() ? "no block" : "only " + Plural.of(expected.size(), "block"))
                                + " to be left");
    }

    private boolean pairFrom(int index) {
        if (index == expected.size()) {
            return true;
        }
        Expectation.LiveBlock wanted = expected.get(index);
        Finding nearest = null;
        for (int i = taken.nextClearBit(0); i < blocks.size() && tries++ < MAX_TRIES; i = taken.nextClearBit(i + 1)) {
            Block block = blocks.get(i);
            int mark = bindings.mark();
            if (matcher.match(wanted.at(), new Cell.Constant(block.address()), "") == null) {
                Difference difference = difference(wanted, block);
                taken.set(i);
                if (difference == null && pairFrom(index + 1)) {
                    return true;
                }
                taken.clear(i);
                if (difference != null && nearest == null) {
                    Finding finding = difference
                            .finding(machine, difference.path() + " is wrong")
                            .help(advice(wanted, block));
                    nearest = finding.span() == null && block.maker() == Block.Maker.LISTING
                            ? finding.at(
                                    machine.program().image().lineAt(block.allocationSite()),
                                    "the block was allocated here")
                            : finding;
                }
            }
            bindings.reset(mark);
        }
        if (index > furthest) {
            furthest = index;
            failure = nearest != null ? nearest : absent(wanted);
        }
        return false;
    }

    private static String advice(Expectation.LiveBlock wanted, Block block) {
        Block.Family family = wanted.family();
        if (family != null && family != block.family()) {
            return "its owner will free it with `" + family.deallocator() + "`, so it must come from `"
                    + family.allocator() + "`";
        }
        return wanted.size() instanceof Value.Whole size && size.bits() != block.size()
                ? "count bytes, not elements, with any padding, terminator or array cookie"
                : "";
    }

    private Finding absent(Expectation.LiveBlock wanted) {
        Long bound = wanted.at() instanceof Value.Name name ? bindings.get(name.name()) : null;
        long address = bound == null ? 0 : bound + ((Value.Name) wanted.at()).offset();
        String actual = bound == null
                ? Plural.of(blocks.size(), "live block")
                : "no live block starts at " + Words.address(machine, bindings, address);
        Finding finding = Finding.error(Kind.MISMATCH, "a block that should be left on the heap is not there")
                .comparing(Finding.Comparison.of(wanted.text(), actual))
                .help("allocate it, keep the address that the allocator returned, and do not free it");
        Block block = Addresses.blockNear(machine, address);
        return block == null ? finding : Addresses.withLife(finding, machine, block);
    }

    private @Nullable Difference difference(Expectation.LiveBlock wanted, Block block) {
        Block.Family family = wanted.family();
        if (family != null && family != block.family()) {
            return new Difference(
                    "the block's allocator", family.allocator(), block.family().allocator(), "", 0);
        }
        Difference difference = wanted.size() == null
                ? null
                : matcher.match(wanted.size(), new Cell.Constant(block.size()), "the block's size");
        long elements = block.address() + wanted.cookieSize();
        if (difference == null && wanted.cookie() != null) {
            difference = matcher.match(
                    wanted.cookie(),
                    new Cell.InMemory(elements - machine.arch().wordSize()),
                    "the element count in the block's cookie");
        }
        if (difference != null) {
            return difference;
        }
        String name = wanted.at() instanceof Value.Name at && at.offset() == 0 && wanted.cookie() == null
                ? "$" + at.name()
                : wanted.cookie() == null ? "block" : "elements";
        difference = matcher.match(wanted.value(), new Cell.InMemory(elements), "*" + name);
        return difference == null
                ? null
                : new Difference(
                        "`" + difference.path() + "`",
                        difference.expected(),
                        difference.actual(),
                        difference.detail(),
                        difference.writer());
    }
}

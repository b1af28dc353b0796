package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.Definition;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of {@code std::map} and {@code std::set}: a colour, a parent and two children. The header's parent is the
 * root, and its children are the first and last nodes. Each rule is written for one side and serves its mirror image.
 */
record RedBlackTree(Call call) {
    private static final int PARENT = 1;
    private static final int LEFT = 2;
    private static final int RIGHT = 3;

    static @Nullable Definition find(CxxName name) {
        return switch (name.name()) {
            case "_Rb_tree_increment" ->
                Definition.leaf(name.function("void *"), call -> new RedBlackTree(call).next(call.argument(0)));
            case "_Rb_tree_decrement" ->
                Definition.leaf(name.function("void *"), call -> new RedBlackTree(call).previous(call.argument(0)));
            case "_Rb_tree_insert_and_rebalance" ->
                Definition.action(
                        name.function("void"),
                        call -> new RedBlackTree(call)
                                .insert(
                                        call.argument(0) != 0 ? LEFT : RIGHT,
                                        call.argument(1),
                                        call.argument(2),
                                        call.argument(3)));
            case "_Rb_tree_rebalance_for_erase" ->
                Definition.leaf(name.function("void *"), call -> {
                    new RedBlackTree(call).erase(call.argument(0), call.argument(1));
                    return call.argument(0);
                });
            default -> null;
        };
    }

    /** Each link costs a step, so that a damaged tree cannot hold us in a loop. */
    private long get(long node, int link) {
        call.machine().charge(1);
        return call.readWord(node + (long) link * call.word());
    }

    private void set(long node, int link, long value) {
        call.writeWord(node + (long) link * call.word(), value);
    }

    private boolean isRed(long node) {
        return node != 0 && call.memory().read(node, 4) == 0;
    }

    private void paint(long node, boolean red) {
        call.memory().write(node, 4, red ? 0 : 1);
    }

    private static int other(int side) {
        return LEFT + RIGHT - side;
    }

    private int sideOf(long node, long parent) {
        return get(parent, LEFT) == node ? LEFT : RIGHT;
    }

    private long furthest(long start, int side) {
        long node = start;
        for (long child = get(node, side); child != 0; child = get(node, side)) {
            node = child;
        }
        return node;
    }

    private long next(long node) {
        return neighbour(node, RIGHT);
    }

    private long previous(long node) {
        boolean isHeader = isRed(node) && get(get(node, PARENT), PARENT) == node;
        return isHeader ? get(node, RIGHT) : neighbour(node, LEFT);
    }

    private long neighbour(long start, int side) {
        if (get(start, side) != 0) {
            return furthest(get(start, side), other(side));
        }
        long node = start;
        long parent = get(node, PARENT);
        while (node == get(parent, side)) {
            node = parent;
            parent = get(node, PARENT);
        }
        // Where the root is the last node, the climb has gone through the header and back.
        return get(node, side) == parent ? node : parent;
    }

    /** Hangs a node, which may be null, where another hangs. */
    private void transplant(long old, long node, long header) {
        long parent = get(old, PARENT);
        set(parent, parent == header ? PARENT : sideOf(old, parent), node);
        if (node != 0) {
            set(node, PARENT, parent);
        }
    }

    private void attach(long parent, int side, long child) {
        set(parent, side, child);
        if (child != 0) {
            set(child, PARENT, parent);
        }
    }

    /** Moves a node down to one side, and its child on the other side up. */
    private void rotate(long node, int side, long header) {
        long child = get(node, other(side));
        attach(node, other(side), get(child, side));
        transplant(node, child, header);
        attach(child, side, node);
    }

    private void insert(int side, long fresh, long under, long header) {
        call.state().data().writeWords(fresh + call.word(), under, 0, 0);
        paint(fresh, true);
        if (under == header) {
            call.state().data().writeWords(header + call.word(), fresh, fresh, fresh);
        } else {
            set(under, side, fresh);
            if (under == get(header, side)) {
                set(header, side, fresh);
            }
        }
        for (long node = fresh; node != get(header, PARENT) && isRed(get(node, PARENT)); ) {
            node = mendRedPair(node, header);
        }
        paint(get(header, PARENT), false);
    }

    /** Mends a red node under a red parent, and gives the node to look at next. */
    private long mendRedPair(long node, long header) {
        long parent = get(node, PARENT);
        long grandparent = get(parent, PARENT);
        int side = sideOf(parent, grandparent);
        long uncle = get(grandparent, other(side));
        if (!isRed(uncle) && node == get(parent, other(side))) {
            rotate(parent, side, header);
            return parent;
        }
        paint(parent, false);
        paint(grandparent, true);
        if (isRed(uncle)) {
            paint(uncle, false);
            return grandparent;
        }
        rotate(grandparent, other(side), header);
        return node;
    }

    private void erase(long node, long header) {
        boolean hasBoth = get(node, LEFT) != 0 && get(node, RIGHT) != 0;
        long moved = hasBoth ? furthest(get(node, RIGHT), LEFT) : node;
        long orphan = get(moved, get(moved, LEFT) != 0 ? LEFT : RIGHT);
        long parent = get(moved, PARENT);
        boolean lostBlack = !isRed(moved);
        transplant(moved, orphan, header);
        if (hasBoth) {
            transplant(node, moved, header);
            attach(moved, LEFT, get(node, LEFT));
            attach(moved, RIGHT, get(node, RIGHT));
            paint(moved, isRed(node));
        }
        for (int side = LEFT; side <= RIGHT; side++) {
            if (get(header, side) == node) {
                set(header, side, orphan == 0 ? parent : furthest(orphan, side));
            }
        }
        if (lostBlack) {
            addBlack(orphan, parent == node ? moved : parent, header);
        }
    }

    /** Mends a subtree whose paths have one black node too few. */
    private void addBlack(long start, long startParent, long header) {
        long node = start;
        for (long parent = startParent; parent != header && !isRed(node); parent = get(node, PARENT)) {
            int side = sideOf(node, parent);
            if (isRed(get(parent, other(side)))) {
                paint(get(parent, other(side)), false);
                paint(parent, true);
                rotate(parent, side, header);
            }
            long sibling = get(parent, other(side));
            if (isRed(get(sibling, LEFT)) || isRed(get(sibling, RIGHT))) {
                if (!isRed(get(sibling, other(side)))) {
                    rotate(sibling, other(side), header);
                    sibling = get(parent, other(side));
                }
                paint(sibling, isRed(parent));
                paint(parent, false);
                paint(get(sibling, other(side)), false);
                rotate(parent, side, header);
                return;
            }
            paint(sibling, true);
            node = parent;
        }
        if (node != 0) {
            paint(node, false);
        }
    }
}

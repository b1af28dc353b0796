package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.Definition;
import org.jspecify.annotations.Nullable;

/** The nodes of {@code std::list}: a ring of pointers to the next and the previous. */
record ListNodes(Call call) {
    private static final String SCOPE = "__detail::_List_node_base::";

    static @Nullable Definition find(CxxName name) {
        return switch (name.name()) {
            case SCOPE + "_M_hook" ->
                Definition.action(
                        name.method("void"),
                        call -> new ListNodes(call).insert(call.argument(0), call.argument(0), call.argument(1)));
            case SCOPE + "_M_unhook" ->
                Definition.action(
                        name.method("void"), call -> new ListNodes(call).cut(call.argument(0), call.argument(0)));
            case SCOPE + "_M_transfer" ->
                Definition.action(
                        name.method("void"),
                        call -> new ListNodes(call).transfer(call.argument(1), call.argument(2), call.argument(0)));
            case SCOPE + "_M_reverse" ->
                Definition.action(name.method("void"), call -> new ListNodes(call).reverse(call.argument(0)));
            case SCOPE + "swap" ->
                Definition.action(
                        name.function("void"), call -> new ListNodes(call).swap(call.argument(0), call.argument(1)));
            default -> null;
        };
    }

    private long next(long node) {
        return call.readWord(node);
    }

    private long previous(long node) {
        return call.readWord(node + call.word());
    }

    private void join(long before, long after) {
        call.writeWord(before, after);
        call.writeWord(after + call.word(), before);
    }

    private void insert(long first, long last, long position) {
        join(previous(position), first);
        join(last, position);
    }

    private void cut(long first, long last) {
        join(previous(first), next(last));
    }

    private void transfer(long first, long end, long position) {
        if (first != end && position != end) {
            long last = previous(end);
            cut(first, last);
            insert(first, last, position);
        }
    }

    private void reverse(long head) {
        long node = head;
        do {
            call.machine().charge(2);
            long next = next(node);
            call.state().data().writeWords(node, previous(node), next);
            node = next;
        } while (node != head);
    }

    private void swap(long head, long otherHead) {
        long firstOwn = next(head);
        transfer(next(otherHead), otherHead, firstOwn);
        transfer(firstOwn, head, otherHead);
    }
}

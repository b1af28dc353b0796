package dev.asmgrade.runtime.cxx;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.Definition;
import dev.asmgrade.runtime.Step;
import org.jspecify.annotations.Nullable;

/**
 * Reads the arguments of one of {@code std::string}'s many overloads, by the letters of {@link CxxName#shape}. Most
 * take a range of the string, then characters in one of a few forms.
 */
final class StringArguments {
    /** A position is past the end of its string. */
    static final class OutOfRange extends Exception {
        private static final long serialVersionUID = 1;

        OutOfRange(String message) {
            super(message, null, false, false);
        }
    }

    /** What a member does with its arguments. */
    interface Member {
        Step run(StdString self, StringArguments arguments) throws OutOfRange;
    }

    record Range(long position, long length) {}

    private final Call call;
    private final String function;
    private final String shape;

    private int next;

    private StringArguments(Call call, String function, String shape) {
        this.call = call;
        this.function = function;
        this.shape = shape;
    }

    /** Null if the overload takes a type that we do not read. */
    static @Nullable Definition define(CxxName name, String result, Member member) {
        String shape = name.shape().replace("a", "");
        String function = name.member().equals("string") ? "basic_string" : name.member();
        if (shape.contains("?")) {
            return null;
        }
        return Definition.of(name.method(result), call -> {
            try {
                return member.run(new StdString(call, call.argument(0)), new StringArguments(call, function, shape));
            } catch (OutOfRange e) {
                return StdExceptions.raise(call, StdType.OUT_OF_RANGE, requireNonNull(e.getMessage()));
            }
        });
    }

    boolean comes(String letters) {
        return shape.startsWith(letters, next);
    }

    long next() {
        return call.argument(++next);
    }

    /** A size, in which {@code npos} and its neighbours are huge rather than negative. */
    long count() {
        long count = next();
        return count < 0 ? Long.MAX_VALUE : count;
    }

    /** An index or an iterator. */
    long position(StdString string) throws OutOfRange {
        if (comes("i")) {
            return next() - string.data();
        }
        long position = next();
        if (position < 0 || position > string.length()) {
            throw new OutOfRange(
                    "basic_string::" + (function.equals("insert") && !shape.equals("npn") ? "replace" : function)
                            + ": __pos (which is " + Long.toUnsignedString(position) + ") > this->size() (which is "
                            + string.length() + ")");
        }
        return position;
    }

    /** Two iterators, or one for its character, or a position with a count that may be left out. */
    Range range(StdString string) throws OutOfRange {
        boolean byIterator = comes("i");
        long position = position(string);
        if (byIterator) {
            return new Range(position, comes("i") ? position(string) - position : 1);
        }
        return new Range(position, Math.min(comes("n") ? count() : Long.MAX_VALUE, string.length() - position));
    }

    String text(StdString string, Range range) {
        return call.text(string.data() + range.position(), range.length());
    }

    /** The characters that the remaining arguments stand for. */
    StdString.Piece piece() throws OutOfRange {
        if (next == shape.length()) {
            return StdString.Piece.of("");
        }
        if (comes("c") || comes("nc")) {
            return StdString.Piece.run(comes("c") ? 1 : next(), next());
        }
        if (comes("s") || comes("m")) {
            StdString source = new StdString(call, next());
            return StdString.Piece.of(comes("n") ? text(source, range(source)) : source.text());
        }
        boolean hasEnd = comes("ii") || comes("pp");
        boolean hasCount = comes("pn") || comes("l");
        long start = next();
        return StdString.Piece.of(
                hasEnd || hasCount ? call.text(start, next() - (hasEnd ? start : 0)) : call.string(start));
    }
}

package dev.asmgrade.exercise;

import com.google.re2j.Pattern;
import dev.asmgrade.abi.CType;
import dev.asmgrade.abi.Struct;
import java.math.BigDecimal;
import java.util.List;

/** What a case puts at a place, or expects there. The last five can only be expected. */
public sealed interface Value {
    /** {@code _}: anything matches, and nothing is written. */
    record Any() implements Value {}

    /** An integer or an address, as its type extends it; {@code binary} if the teacher wrote it so. */
    record Whole(CType type, long bits, boolean binary) implements Value {}

    record Real(CType.Floating type, double value, double tolerance) implements Value {}

    /** {@code $name+offset}. */
    record Name(CType type, String name, long offset) implements Value {}

    record Address(CType type, String symbol, long offset) implements Value {}

    /** A pointer to a value, which is made of elements of the pointer's target type. */
    record Pointee(CType.Pointer type, Value target) implements Value {}

    /** Characters; in memory they are followed by a NUL when {@code terminated}. */
    record Text(byte[] bytes, boolean terminated) implements Value {}

    record Bytes(byte[] bytes) implements Value {}

    record Elements(CType element, List<Value> items) implements Value {}

    record Member(Struct.Field field, Value value) {}

    record Fields(Struct type, List<Member> members) implements Value {}

    /** Both bounds are included. */
    record Between(CType type, BigDecimal low, BigDecimal high, String words) implements Value {}

    record Matching(Pattern pattern, String words) implements Value {}

    record AnyOf(List<Value> choices) implements Value {}

    record Not(Value value) implements Value {}

    /** A pointer to the start of a live block that the listing allocated in this call. */
    record NewBlock(CType.Pointer type, Value pointer) implements Value {}

    /** The bytes that this takes when it is given for elements of a type. */
    default long size(CType element) {
        if (this instanceof Text text) {
            return text.bytes().length + (text.terminated() ? 1 : 0);
        } else if (this instanceof Bytes raw) {
            return raw.bytes().length;
        }
        return this instanceof Elements array
                ? (long) array.items().size() * array.element().size()
                : element.size();
    }
}

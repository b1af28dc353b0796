package dev.asmgrade.abi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A struct, class or union. It exists before its fields do, so that they can point at it. */
public final class Struct implements CType {
    /** The name of the hidden field of a class with virtual functions. */
    public static final String VPTR = "vptr";

    public record Field(String name, CType type, int offset) {}

    private final String name;
    private List<Field> fields = List.of();
    private int size;
    private int alignment = 1;
    private boolean complete;
    private boolean plainData = true;
    private boolean hasDestructor;

    Struct(String name) {
        this.name = name;
    }

    void complete(List<Field> laidOut, int newAlignment, boolean isPlainData, boolean destructible) {
        fields = List.copyOf(laidOut);
        alignment = newAlignment;
        size = CallLayout.alignUp(Math.max(1, dataSize()), alignment);
        plainData = isPlainData;
        hasDestructor = destructible;
        complete = true;
    }

    /** The size less the padding at the end. */
    int dataSize() {
        int end = 0;
        for (Field field : fields) {
            end = Math.max(end, field.offset() + field.type().size());
        }
        return end;
    }

    /** Whether a derived class must leave the padding at the end alone. */
    boolean isPlainData() {
        return plainData;
    }

    public boolean hasDestructor() {
        return hasDestructor;
    }

    public boolean isComplete() {
        return complete;
    }

    public List<Field> fields() {
        return fields;
    }

    public @Nullable Field field(String fieldName) {
        for (Field field : fields) {
            if (field.name().equals(fieldName)) {
                return field;
            }
        }
        return null;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int alignment() {
        return alignment;
    }

    @Override
    public String spelling() {
        return name;
    }
}

package dev.asmgrade.abi;

import java.util.ArrayList;
import java.util.List;

/** A function's type. A member function's first parameter is {@code this}. */
public record Signature(CType result, List<Parameter> parameters, boolean variadic) implements CType {
    /** The name is empty where the declaration gives none. */
    public record Parameter(String name, CType type) {}

    /** The parameters' types, as they are spelt. */
    List<String> parameterTypes() {
        List<String> types = new ArrayList<>();
        for (Parameter parameter : parameters) {
            types.add(parameter.type().spelling());
        }
        return types;
    }

    @Override
    public int size() {
        return 0;
    }

    @Override
    public int alignment() {
        return 1;
    }

    @Override
    public String spelling() {
        return "function";
    }
}

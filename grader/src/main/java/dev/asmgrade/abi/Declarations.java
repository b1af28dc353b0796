package dev.asmgrade.abi;

import dev.asmgrade.source.Arch;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a piece of a C or C++ header declares. Members go by their qualified names, such as {@code Point::Point}.
 *
 * @param types structs, enums and typedefs, by name
 * @param functions the overloads of each name
 */
public record Declarations(
        Arch arch, Map<String, CType> types, Map<String, List<Signature>> functions, Map<String, CType> globals) {
    /** @throws DeclarationException at the first mistake */
    public static Declarations parse(String text, Arch arch) {
        Declarations declarations =
                new Declarations(arch, new HashMap<>(), new LinkedHashMap<>(), new LinkedHashMap<>());
        new DeclarationParser(text, declarations).declarations();
        return declarations;
    }

    /** Reads a type name such as {@code struct Node *} or {@code int[4]}. */
    public CType type(String name) {
        return new DeclarationParser(name, new Declarations(arch, new HashMap<>(types), functions, globals)).typeName();
    }
}

package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Definition;
import dev.asmgrade.runtime.Export;
import dev.asmgrade.runtime.Global;
import org.jspecify.annotations.Nullable;

/** The index of the C++ library. */
public final class Cxx {
    private Cxx() {}

    public static @Nullable Export find(CxxName name) {
        if (!name.isFunction()) {
            Global global = StdType.findObject(name.name());
            return global != null ? global : StreamObjects.find(name.name());
        }
        if (name.name().startsWith("operator new") || name.name().startsWith("operator delete")) {
            return New.find(name);
        }
        Definition definition = Exceptions.find(name);
        definition = definition != null ? definition : StdExceptions.find(name);
        definition = definition != null ? definition : Rtti.find(name);
        definition = definition != null ? definition : findInStreams(name);
        definition = definition != null ? definition : StringMembers.find(name);

        definition = definition != null ? definition : StreambufMembers.find(name);
        definition = definition != null ? definition : RedBlackTree.find(name);
        definition = definition != null ? definition : ListNodes.find(name);
        return definition != null ? definition : HashTables.find(name);
    }

    private static @Nullable Definition findInStreams(CxxName name) {
        Definition definition = IosMembers.find(name);
        definition = definition != null ? definition : Ostream.find(name);
        definition = definition != null ? definition : Istream.find(name);
        definition = definition != null ? definition : StreamClass.find(name);
        return definition == null ? null : Ios.failing(definition);
    }

    /** The ABI's functions that have C names. */
    public static @Nullable Definition findUnmangled(String name) {
        Definition definition = Exceptions.findUnmangled(name);
        return definition != null ? definition : Rtti.findUnmangled(name);
    }

    /** Whether a C name may be one of those, which saves loading every header to find out. */
    public static boolean isAbiName(String name) {
        return name.startsWith("__cxa_")
                || name.startsWith("_Unwind_")
                || name.endsWith("_personality_v0")
                || name.equals("__dynamic_cast");
    }
}

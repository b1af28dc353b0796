package dev.asmgrade.runtime.cxx;

import dev.asmgrade.source.Arch;
import org.jspecify.annotations.Nullable;

/** A type that the streams read and write as a number. */
record Scalar(Form form, int size) {
    enum Form {
        BOOL,
        SIGNED,
        UNSIGNED,
        FLOATING,
        POINTER
    }

    static @Nullable Scalar named(String type, Arch arch) {
        Form integer = type.startsWith("unsigned ") ? Form.UNSIGNED : Form.SIGNED;
        return switch (type) {
            case "bool" -> new Scalar(Form.BOOL, 1);
            case "short", "unsigned short" -> new Scalar(integer, 2);
            case "int", "unsigned int" -> new Scalar(integer, 4);
            case "long", "unsigned long" -> new Scalar(integer, arch.wordSize());
            case "long long", "unsigned long long" -> new Scalar(integer, 8);
            case "float" -> new Scalar(Form.FLOATING, 4);
            case "double" -> new Scalar(Form.FLOATING, 8);
            case "long double" -> new Scalar(Form.FLOATING, 10);
            case "void*", "void const*" -> new Scalar(Form.POINTER, arch.wordSize());
            default -> null;
        };
    }
}

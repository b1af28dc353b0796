package dev.asmgrade.asm.model;

import dev.asmgrade.image.Symbol;
import dev.asmgrade.source.Span;
import org.jspecify.annotations.Nullable;

/** A symbol while its listing is assembled: a place, another name for a value, or not defined yet. */
public final class Label {
    /** An operation that has to wait until its operands are known. */
    record Deferred(Operator operator, Value left, Value right) {}

    final String name;

    @Nullable
    Position position;

    @Nullable
    Value value;

    @Nullable
    Deferred deferred;

    @Nullable
    Value size;

    @Nullable
    Span definition;

    @Nullable
    Span firstUse;

    Symbol.Binding binding = Symbol.Binding.LOCAL;
    boolean common;
    boolean jumpedTo;
    /** Set while its value is worked out, to catch a definition that depends on itself. */
    boolean resolving;
    /** Its place among the symbols of the object code. */
    int index = -1;

    /** An empty name makes a label that no symbol table lists. */
    public Label(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    public boolean isDefined() {
        return position != null || value != null || deferred != null;
    }

    public boolean isPlace() {
        return position != null;
    }

    public boolean isGlobal() {
        return binding != Symbol.Binding.LOCAL;
    }

    public @Nullable Span firstUse() {
        return firstUse;
    }

    public void bind(Symbol.Binding newBinding) {
        if (binding != Symbol.Binding.WEAK || newBinding == Symbol.Binding.LOCAL) {
            binding = newBinding;
        }
    }

    public void setSize(Value bytes) {
        size = bytes;
    }
}

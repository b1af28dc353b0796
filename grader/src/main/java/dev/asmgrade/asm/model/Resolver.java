package dev.asmgrade.asm.model;

import static java.util.Objects.requireNonNull;

import java.util.List;

/** Replaces the labels in a value by what they have since been defined as. */
final class Resolver {
    private long steps;

    Value resolve(Value value) {
        return resolve(value, 0);
    }

    private Value resolve(Value value, int depth) {
        Label only = value.label();
        if (value.isConstant() || (only != null && only.value == null && only.deferred == null)) {
            return value;
        }
        Limit.EXPRESSION.check(depth);
        Value sum = Value.of(value.constant()).via(value.via());
        for (Value.Term term : value.terms()) {
            Limit.EVALUATION.check(steps += 1 + sum.terms().size());
            Label label = term.label();
            if (label == null || (label.value == null && label.deferred == null)) {
                sum = sum.plus(new Value(0, List.of(term), Via.DIRECT));
            } else {
                Value meaning = meaning(label, depth + 1);
                sum = sum.plus(term.factor() == 1 ? meaning : meaning.times(term.factor()));
            }
        }
        return sum;
    }

    private Value meaning(Label label, int depth) {
        if (label.resolving) {
            throw Refusal.syntax("`" + label.name + "` is defined in terms of itself");
        }
        label.resolving = !label.name.isEmpty();
        try {
            Label.Deferred deferred = label.deferred;
            return deferred == null
                    ? resolve(requireNonNull(label.value), depth)
                    : resolve(deferred.left(), depth).apply(deferred.operator(), resolve(deferred.right(), depth));
        } finally {
            label.resolving = false;
        }
    }
}

package dev.asmgrade.exercise;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A YAML node with its line. Scalars stay text, because only a declared type can say what they mean. */
public sealed interface Yaml {
    int line();

    /** {@code plain} is false for quoted and block scalars, which are never {@code null}, {@code _} or a {@code $name}. */
    record Scalar(String text, boolean plain, int line) implements Yaml {}

    record Sequence(List<Yaml> items, int line) implements Yaml {}

    record Entry(String key, Yaml value, int line) {}

    record Mapping(List<Entry> entries, int line) implements Yaml {
        public static final Mapping EMPTY = new Mapping(List.of(), 0);

        public @Nullable Yaml get(String key) {
            for (Entry entry : entries) {
                if (entry.key().equals(key)) {
                    return entry.value();
                }
            }
            return null;
        }

        public boolean has(String key) {
            return get(key) != null;
        }

        public Yaml require(String key) {
            Yaml value = get(key);
            if (value == null) {
                throw error("`" + key + "` is missing");
            }
            return value;
        }

        public String text(String key, String otherwise) {
            return has(key) ? require(key).text() : otherwise;
        }

        public Mapping mapping(String key) {
            return has(key) ? require(key).mapping() : EMPTY;
        }

        public List<Yaml> items(String key) {
            return has(key) ? require(key).items() : List.of();
        }

        public List<String> texts(String key) {
            List<String> texts = new ArrayList<>();
            for (Yaml item : items(key)) {
                texts.add(item.text());
            }
            return List.copyOf(texts);
        }

        public boolean flag(String key) {
            Boolean truth = has(key) ? require(key).truth() : Boolean.FALSE;
            if (truth == null) {
                throw require(key).error("`" + key + "` is `true` or `false`");
            }
            return truth;
        }

        /** Refuses any other key. */
        public Mapping only(List<String> keys) {
            for (Entry entry : entries) {
                if (!keys.contains(entry.key())) {
                    throw new ExerciseException(
                            entry.line(),
                            "unknown key `" + entry.key() + "`",
                            ExerciseException.choices(entry.key(), keys));
                }
            }
            return this;
        }

        /** A copy in which the key has this value, in its old place or else last. */
        public Mapping with(String key, Yaml value) {
            List<Entry> copy = new ArrayList<>(entries);
            copy.replaceAll(entry -> entry.key().equals(key) ? new Entry(key, value, entry.line()) : entry);
            if (!has(key)) {
                copy.add(new Entry(key, value, value.line()));
            }
            return new Mapping(copy, line == 0 ? value.line() : line);
        }

        /** A copy with all of another's entries on top. */
        public Mapping with(Mapping other) {
            Mapping merged = this;
            for (Entry entry : other.entries) {
                merged = merged.with(entry.key(), entry.value());
            }
            return merged;
        }

        public Mapping without(Collection<String> keys) {
            return new Mapping(
                    entries.stream()
                            .filter(entry -> !keys.contains(entry.key()))
                            .toList(),
                    line);
        }
    }

    static Scalar plain(Object text) {
        return new Scalar(text.toString(), true, 0);
    }

    default ExerciseException error(String message) {
        return new ExerciseException(line(), message);
    }

    default ExerciseException error(String message, String help) {
        return new ExerciseException(line(), message, help);
    }

    default String text() {
        throw error(
                "expected one value here, not a " + (this instanceof Mapping ? "map" : "list"),
                "text that holds `: ` or starts with a bracket needs quotes");
    }

    /** Whether this is the given word, unquoted. */
    default boolean is(String word) {
        return this instanceof Scalar scalar && scalar.plain() && scalar.text().equals(word);
    }

    /** Null for anything but YAML's spellings of true and false. */
    default @Nullable Boolean truth() {
        return is("true") || is("True") || is("TRUE")
                ? Boolean.TRUE
                : is("false") || is("False") || is("FALSE") ? Boolean.FALSE : null;
    }

    default boolean isNull() {
        return is("null") || is("Null") || is("NULL") || is("nullptr") || is("~");
    }

    default Mapping mapping() {
        if (this instanceof Mapping mapping) {
            return mapping;
        }
        if (is("")) {
            return Mapping.EMPTY;
        }
        throw error("expected `key: value` pairs here");
    }

    /** The items of a list; one value alone is a list of one. */
    default List<Yaml> items() {
        return is("") ? List.of() : List.of(this);
    }

    default String choice(List<String> choices) {
        if (!choices.contains(text())) {
            throw error("`" + text() + "` is not allowed here", ExerciseException.choices(text(), choices));
        }
        return text();
    }

    default long number(long least, long most) {
        BigInteger number = Numbers.integer(text());
        if (number == null || number.bitLength() > 63 || number.longValue() < least || number.longValue() > most) {
            throw error("expected a whole number from " + least + (most == Long.MAX_VALUE ? " up" : " to " + most)
                    + ", found `" + text() + "`");
        }
        return number.longValue();
    }

    /** A copy in which {@code change} has replaced each node that it answers for, outermost first. */
    default Yaml rewrite(Function<Yaml, @Nullable Yaml> change) {
        Yaml changed = change.apply(this);
        if (changed != null) {
            return changed;
        } else if (this instanceof Sequence) {
            return new Sequence(
                    items().stream().map(item -> item.rewrite(change)).toList(), line());
        } else if (this instanceof Mapping mapping) {
            return new Mapping(
                    mapping.entries().stream()
                            .map(e -> new Entry(e.key(), e.value().rewrite(change), e.line()))
                            .toList(),
                    line());
        }
        return this;
    }
}

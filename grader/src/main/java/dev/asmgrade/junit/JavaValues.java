package dev.asmgrade.junit;

import dev.asmgrade.exercise.Yaml;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.ReflectionSupport;

/** Java values as the nodes that {@code exercise.yaml} would have for them. */
final class JavaValues {
    private JavaValues() {}

    static Yaml yaml(@Nullable Object value) {
        if (value instanceof Yaml node) {
            return node;
        } else if (value == null || value instanceof Number || value instanceof Boolean || value instanceof Enum<?>) {
            return Yaml.plain(String.valueOf(value).replace("Infinity", "inf").replace("NaN", "nan"));
        } else if (value instanceof CharSequence || value instanceof Character || value instanceof Path) {
            return new Yaml.Scalar(value.toString(), false, 0);
        } else if (value instanceof Collection<?> items) {
            return new Yaml.Sequence(items.stream().map(JavaValues::yaml).toList(), 0);
        } else if (value.getClass().isArray()) {
            return new Yaml.Sequence(
                    IntStream.range(0, Array.getLength(value))
                            .mapToObj(i -> yaml(Array.get(value, i)))
                            .toList(),
                    0);
        } else if (value instanceof Map<?, ?> map) {
            // Sorted, since `Map.of` has another order in each JVM.
            return mapping(map.entrySet().stream()
                    .map(entry -> new Yaml.Entry(String.valueOf(entry.getKey()), yaml(entry.getValue()), 0))
                    .sorted(Comparator.comparing(Yaml.Entry::key)));
        } else if (value instanceof Record) {
            return mapping(Stream.of(value.getClass().getRecordComponents())
                    .map(field -> new Yaml.Entry(
                            field.getName(), yaml(ReflectionSupport.invokeMethod(field.getAccessor(), value)), 0)));
        }
        throw new IllegalArgumentException(
                "a " + value.getClass().getName()
                        + " has no meaning in C; give a number, a string, an array, a list, a record, null, or Asmgrade.yaml(...)");
    }

    private static Yaml mapping(Stream<Yaml.Entry> entries) {
        return new Yaml.Mapping(entries.toList(), 0);
    }
}

package dev.asmgrade.intake;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the exercises of one run ask students to hand in.
 *
 * @param listings by exercise
 * @param provided the names of the teacher's own files, which a student may hand back
 */
public record Wanted(Map<String, List<String>> listings, Set<String> provided) {
    Stream<String> names() {
        return listings.values().stream().flatMap(List::stream);
    }
}

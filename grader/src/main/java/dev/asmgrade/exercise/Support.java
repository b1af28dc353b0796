package dev.asmgrade.exercise;

import dev.asmgrade.source.FileSet;
import dev.asmgrade.source.SourceFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The teacher's files for a build. Cases that add none share the exercise's own object.
 *
 * @param includes what a listing may include, by the name that it uses
 */
public record Support(List<SourceFile> listings, Map<String, byte[]> includes) {
    public static final Support NONE = new Support(List.of(), Map.of());

    public FileSet files() {
        return path -> Optional.ofNullable(includes.get(path));
    }
}

package dev.asmgrade.exercise;

import dev.asmgrade.abi.Declarations;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An exercise, checked and ready to grade with.
 *
 * @param name the name of its folder
 * @param pie whether the listings must link as a position-independent program
 * @param listings what the student hands in
 * @param replaces the support and library functions that the student may define
 * @param document {@code exercise.yaml}, with generated inputs written out as trials
 * @param resources the other files of the folder that the document names
 */
public record Exercise(
        Path folder,
        String name,
        String title,
        @Nullable Dialect dialect,
        boolean pie,
        List<String> listings,
        Support support,
        List<String> replaces,
        Declarations declarations,
        List<Case> cases,
        SourceFile file,
        Yaml.Mapping document,
        Set<String> resources) {

    public static final String FILE_NAME = "exercise.yaml";

    public Arch arch() {
        return declarations.arch();
    }
}

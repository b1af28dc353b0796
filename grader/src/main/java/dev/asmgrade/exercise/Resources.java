package dev.asmgrade.exercise;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;

/** Reads the files that an exercise names, and notes which they were. */
final class Resources {
    private static final long MAX_BYTES = 64L << 20;

    private final Path folder;
    private final Set<String> used = new TreeSet<>();

    Resources(Path folder) {
        this.folder = folder;
    }

    byte[] read(Yaml name) {
        try {
            Path path = folder.resolve(name.text());
            if (!Files.isRegularFile(path)) {
                throw name.error("there is no file `" + name.text() + "` in the exercise's folder");
            } else if (Files.size(path) > MAX_BYTES) {
                throw name.error("`" + name.text() + "` is larger than 64 MiB");
            }
            used.add(name.text());
            return Files.readAllBytes(path);
        } catch (IOException | InvalidPathException e) {
            throw name.error("cannot read `" + name.text() + "`: " + e.getMessage());
        }
    }

    Set<String> used() {
        return used;
    }
}

package dev.asmgrade.authoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.asmgrade.source.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.io.IOUtils;

/** Files that are written together, into a place that holds nothing yet, so that nobody's work is replaced. */
final class Bundle {
    private final Map<String, byte[]> files = new TreeMap<>();

    /** One of the files that the jar carries for this package. */
    static String resource(String name) {
        try {
            return IOUtils.resourceToString("/dev/asmgrade/authoring/" + name, UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void add(String path, byte[] bytes) {
        if (files.putIfAbsent(path, bytes) != null) {
            throw new InputException(
                    "the exercise has a file `" + path + "`, and the export needs that name; rename it");
        }
    }

    void add(String path, String text) {
        add(path, text.getBytes(UTF_8));
    }

    long size() {
        return files.values().stream().mapToLong(bytes -> bytes.length).sum();
    }

    void writeFolder(Path folder) {
        try {
            // A clone of an empty repository is a fine place.
            if (Files.exists(folder)) {
                try (Stream<Path> entries = Files.list(folder)) {
                    if (entries.anyMatch(entry -> !entry.endsWith(".git"))) {
                        throw new InputException("`" + folder + "` is not empty; give a new folder");
                    }
                }
            }
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                Path path = folder.resolve(file.getKey());
                Files.createDirectories(requireNonNull(path.toAbsolutePath().getParent()));
                Files.write(path, file.getValue(), StandardOpenOption.CREATE_NEW);
                if (isScript(file.getValue())) {
                    path.toFile().setExecutable(true, false);
                }
            }
        } catch (IOException e) {
            throw InputException.of("write to `" + folder + "`", e);
        }
    }

    void writeZip(Path path) {
        try (ZipArchiveOutputStream zip =
                new ZipArchiveOutputStream(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                ZipArchiveEntry entry = new ZipArchiveEntry(file.getKey());
                entry.setUnixMode(isScript(file.getValue()) ? 0100755 : 0100644);
                zip.putArchiveEntry(entry);
                zip.write(file.getValue());
                zip.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw InputException.of("write `" + path + "`", e);
        }
    }

    private static boolean isScript(byte[] bytes) {
        return bytes.length > 2 && bytes[0] == '#' && bytes[1] == '!';
    }
}

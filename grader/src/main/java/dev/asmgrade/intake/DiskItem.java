package dev.asmgrade.intake;

import dev.asmgrade.source.LocalFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** An item on disk. A folder is listed only when it is needed, so a large class takes little memory. */
record DiskItem(Path path, String name, Item.Type type) implements Item {
    /** The name as UTF-8, whatever the locale: a URI keeps the bytes that a POSIX locale cannot decode. */
    static String nameOf(Path path) {
        String name = String.valueOf(path.getFileName());
        if (name.chars().allMatch(c -> c < 128 && c != '?')) {
            return name;
        }
        String[] parts = path.toUri().getPath().split("/", 0);
        return Normalizer.normalize(parts[parts.length - 1], Normalizer.Form.NFC);
    }

    @Override
    public List<Item> list() throws IOException {
        List<Item> items = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
            for (Path child : children) {
                BasicFileAttributes kind =
                        Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                items.add(new DiskItem(
                        child,
                        nameOf(child),
                        kind.isDirectory() ? Type.FOLDER : kind.isRegularFile() ? Type.FILE : Type.LINK));
            }
        }
        items.sort(Comparator.comparing(Item::name));
        return items;
    }

    @Override
    public byte[] read(int limit) throws IOException {
        try (InputStream in = Files.newInputStream(path, LinkOption.NOFOLLOW_LINKS)) {
            return LocalFiles.read(in, name, limit);
        }
    }
}

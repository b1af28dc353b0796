package dev.asmgrade.intake;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** A file or a folder of a download. Links are never followed, so nothing outside the download can be reached. */
sealed interface Item permits DiskItem, ZipItem, Item.Renamed {
    int MAX_ARCHIVE_BYTES = 64 << 20;

    enum Type {
        FILE,
        FOLDER,
        LINK
    }

    String name();

    Type type();

    /** A folder's items by name, litter and all. */
    List<Item> list() throws IOException;

    byte[] read(int limit) throws IOException;

    /** A folder's items, less the litter. */
    default List<Item> children() throws IOException {
        return list().stream().filter(item -> !Handin.isLitter(item.name())).toList();
    }

    default boolean isZip() {
        return type() == Type.FILE && name().toLowerCase(Locale.ROOT).endsWith(".zip");
    }

    /** An item under the name that the student gave it, before a platform put its own around that. */
    record Renamed(String name, Item item) implements Item {
        @Override
        public Type type() {
            return item.type();
        }

        @Override
        public List<Item> list() throws IOException {
            return item.list();
        }

        @Override
        public byte[] read(int limit) throws IOException {
            return item.read(limit);
        }
    }
}

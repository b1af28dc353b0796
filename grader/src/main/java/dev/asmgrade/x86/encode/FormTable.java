package dev.asmgrade.x86.encode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The forms of each mnemonic: a sorted line each, found by binary search and parsed only when asked for. */
final class FormTable {
    /** Marks a mnemonic that also has forms which the table leaves out: EVEX, XOP or 3DNow!. */
    static final String MORE = "+";

    private static final String TEXT = load();

    private FormTable() {}

    /** What follows the name on its line, or null. */
    static @Nullable String row(String name) {
        int low = 0;
        int high = TEXT.length();
        while (low < high) {
            int start = TEXT.lastIndexOf('\n', (low + high) / 2 - 1) + 1;
            int space = TEXT.indexOf(' ', start);
            int end = TEXT.indexOf('\n', space);
            int order = TEXT.substring(start, space).compareTo(name);
            if (order == 0) {
                return TEXT.substring(space + 1, end).trim();
            } else if (order < 0) {
                low = end + 1;
            } else {
                high = start;
            }
        }
        return null;
    }

    static List<String> names() {
        List<String> names = new ArrayList<>();
        for (int start = 0; start < TEXT.length(); start = TEXT.indexOf('\n', start) + 1) {
            names.add(TEXT.substring(start, TEXT.indexOf(' ', start)));
        }
        return names;
    }

    private static String load() {
        try (InputStream in = requireNonNull(FormTable.class.getResourceAsStream("forms.txt"))) {
            return new String(in.readAllBytes(), ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

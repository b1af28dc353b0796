package dev.asmgrade.intake;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The ways in which a listing's name changes between the handout and the download. */
final class FileNames {
    private static final Set<String> EXTENSIONS = Set.of("s", "asm", "nasm", "as");

    /** What a browser, Canvas, Finder or Explorer adds to a second copy. */
    private static final Pattern COPY =
            Pattern.compile("( ?\\(\\d+\\)|-\\d+|-[0-9a-f-]{36}|( -)? copy( \\d+)?| \\d+)+");

    private FileNames() {}

    /** The name in lower case, less the {@code .txt} or second extension that an editor adds. */
    private static String plain(String name) {
        String lower = name.toLowerCase(Locale.ROOT).strip();
        boolean added = lower.endsWith(".txt") || EXTENSIONS.contains(extension(lower));
        return added && EXTENSIONS.contains(extension(COPY.matcher(stem(lower)).replaceAll(""))) ? stem(lower) : lower;
    }

    private static String stem(String name) {
        return name.substring(0, name.lastIndexOf('.') < 0 ? name.length() : name.lastIndexOf('.'));
    }

    private static String extension(String name) {
        return name.lastIndexOf('.') < 0 ? "" : name.substring(name.lastIndexOf('.') + 1);
    }

    static boolean isListing(String name) {
        return EXTENSIONS.contains(extension(plain(name)));
    }

    /** Whether a file has a listing's name, apart from its extension, letter case and copy marks. */
    static boolean hasStemOf(String name, String listing) {
        String wanted = stem(listing).toLowerCase(Locale.ROOT);
        if (!name.stripLeading().regionMatches(true, 0, wanted, 0, wanted.length())) {
            return false;
        }
        String rest = stem(plain(name));
        return rest.equals(wanted)
                || (rest.startsWith(wanted)
                        && COPY.matcher(rest.substring(wanted.length())).matches());
    }

    /** Whether a file of the right stem may hold the listing's text. */
    static boolean mayBe(String name, String listing) {
        String extension = COPY.matcher(extension(plain(name))).replaceAll("");
        return EXTENSIONS.contains(extension) || extension.equalsIgnoreCase(extension(listing));
    }

    static boolean isText(String name) {
        return extension(name).equalsIgnoreCase("txt");
    }
}

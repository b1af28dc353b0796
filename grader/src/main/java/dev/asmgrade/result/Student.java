package dev.asmgrade.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Locale;
import java.util.UUID;

/**
 * Who handed work in, or should have.
 *
 * @param platformId their number in the platform that the download came from; empty for a plain folder
 * @param unlisted whether there is a roster, and it does not have them
 */
public record Student(String id, String name, Platform platform, String platformId, boolean unlisted) {
    public enum Platform {
        NONE,
        CANVAS,
        MOODLE,
        GRADESCOPE,
        BLACKBOARD,
        BRIGHTSPACE
    }

    /** A file name that is safe on every system. Ids that differ, if only in letter case, get different ones. */
    public String fileName() {
        StringBuilder safe = new StringBuilder();
        for (char c : Normalizer.normalize(id, Normalizer.Form.NFD)
                .toLowerCase(Locale.ROOT)
                .toCharArray()) {
            boolean plain =
                    (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (!safe.isEmpty() && (c == '-' || c == '_'));
            safe.append(plain ? c : c >= 0x300 && c < 0x370 ? "" : "_");
        }
        safe.setLength(Math.min(safe.length(), 48));
        boolean reserved = safe.length() <= 4 && safe.toString().matches("con|prn|aux|nul|(com|lpt)\\d");
        return safe.toString().equals(id) && !reserved
                ? id
                : safe + "-"
                        + UUID.nameUUIDFromBytes(id.getBytes(UTF_8))
                                .toString()
                                .replace("-", "")
                                .substring(0, 12);
    }
}

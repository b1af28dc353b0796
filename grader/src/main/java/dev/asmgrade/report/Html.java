package dev.asmgrade.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.asmgrade.source.Quoting;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;

/** Text as HTML. */
public final class Html {
    private Html() {}

    /** One of the pages' own files, with each {@code @@NAME@@} in it replaced by the file of that name. */
    static String resource(String name) {
        try {
            String[] parts = IOUtils.resourceToString("/dev/asmgrade/report/" + name, UTF_8)
                    .split("@@", -1);
            for (int i = 1; i < parts.length; i += 2) {
                parts[i] = resource(parts[i]);
            }
            return String.join("", parts);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** JSON that cannot end the script element that holds it. */
    static String embedded(String json) {
        return json.replace("<", "\\u003c");
    }

    /** Safe between tags and in a quoted attribute. */
    public static String escape(String text) {
        return Quoting.visible(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }
}

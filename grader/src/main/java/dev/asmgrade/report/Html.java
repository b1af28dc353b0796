package dev.asmgrade.report;

import dev.asmgrade.source.Quoting;

/** Text as HTML. */
public final class Html {
    private Html() {}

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

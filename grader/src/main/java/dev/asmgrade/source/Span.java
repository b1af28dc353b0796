package dev.asmgrade.source;

import org.jspecify.annotations.Nullable;

/** A stretch of one line. Lines and columns count from 1, in chars. */
public record Span(SourceFile file, int line, int column, int length) {
    /** The whole of a line, less its indentation. */
    public static Span ofLine(SourceFile file, int line) {
        String text = file.line(line);
        int length = text.stripLeading().length();
        return new Span(file, line, text.length() - length + 1, length);
    }

    public boolean sharesLineWith(@Nullable Span other) {
        return other != null && other.file == file && other.line == line;
    }

    /** The text that this span covers. */
    public String text() {
        String text = file.line(line);
        int start = Math.min(column - 1, text.length());
        return text.substring(start, Math.min(start + length, text.length()));
    }

    @Override
    public String toString() {
        return file.name() + ":" + line;
    }
}

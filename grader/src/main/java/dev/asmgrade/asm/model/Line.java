package dev.asmgrade.asm.model;

import dev.asmgrade.source.Finding;
import dev.asmgrade.source.SourceFile;
import dev.asmgrade.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line on its way to a parser.
 *
 * @param text what to parse, which macros may have changed
 * @param rewritten where the text came from, if its columns are no longer those of the file
 * @param caller the listing's own line, if this one is inside a macro or an include
 */
public record Line(
        String text,
        SourceFile file,
        int number,
        @Nullable Span rewritten,
        @Nullable Span caller) {
    /** The lines of a file, without their endings. */
    public static List<Line> of(SourceFile file, @Nullable Span caller) {
        String text = file.text();
        Limit.TEXT.check(text.length());
        List<Line> lines = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int newline = text.indexOf('\n', start);
            int end = newline < 0 ? text.length() : newline;
            int trimmed = end > start && text.charAt(end - 1) == '\r' ? end - 1 : end;
            lines.add(new Line(text.substring(start, trimmed), file, lines.size() + 1, null, caller));
            Limit.LINES.check(lines.size());
            start = end + 1;
        }
        return lines;
    }

    /** Joins each line that ends in a backslash to the next. */
    public static List<Line> joinContinued(List<Line> lines) {
        List<Line> joined = new ArrayList<>(lines.size());
        for (int i = 0; i < lines.size(); i++) {
            Line first = lines.get(i);
            if (!first.text.endsWith("\\")) {
                joined.add(first);
                continue;
            }
            StringBuilder text = new StringBuilder(first.text);
            while (lines.get(i).text.endsWith("\\") && i + 1 < lines.size()) {
                text.setLength(text.length() - 1);
                text.append(lines.get(++i).text);
            }
            joined.add(first.rewrittenTo(text.toString()));
        }
        return joined;
    }

    /** The same columns with other text: comments blanked, say. */
    public Line cleaned(String newText) {
        return new Line(newText, file, number, rewritten, caller);
    }

    /** Other text in this line's place. */
    public Line rewrittenTo(String newText) {
        if (newText.equals(text)) {
            return this;
        }
        Cursor cursor = new Cursor(this);
        cursor.name();
        int start = cursor.eat(':') && !cursor.atEnd() ? cursor.position() : new Cursor(this).position();
        int end = Math.max(start, text.stripTrailing().length());
        return new Line(newText, file, number, own(start, end), caller);
    }

    public Line calledFrom(Span call) {
        return new Line(text, file, number, rewritten, call);
    }

    /** Where to blame a stretch of the text. */
    public Span span(int start, int end) {
        return caller != null ? caller : own(start, end);
    }

    /** The line less the space around it. */
    public Span span() {
        int start = new Cursor(this).position();
        return span(start, Math.max(start, text.stripTrailing().length()));
    }

    private Span own(int start, int end) {
        return rewritten != null ? rewritten : new Span(file, number, start + 1, Math.max(1, end - start));
    }

    /** Places a finding on a stretch of the text. */
    public Finding blame(Finding finding, int start, int end, String label) {
        if (caller == null) {
            return finding.at(own(start, end), label);
        }
        return finding.at(caller, "the mistake is in what this line brings in")
                .note(own(start, end), label.isEmpty() ? "it comes from this line" : label);
    }
}

package dev.asmgrade.asm.gas;

import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Limit;
import dev.asmgrade.asm.model.Line;
import dev.asmgrade.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts lines into statements and drops their comments. Columns are kept, and so is a {@code ;} before a statement. */
final class Statements {
    private static final int WIDEST = 400;

    private final List<Line> statements = new ArrayList<>();
    private boolean inComment;

    private Statements() {}

    static List<Line> of(List<Line> lines) {
        Statements result = new Statements();
        for (Line line : lines) {
            result.split(result.withoutBlockComments(line, 0));
        }
        return result.statements;
    }

    /** The lines as cpp sees them, where the {@code #} of a directive starts no comment. */
    static List<Line> withoutCComments(List<Line> lines) {
        Statements scanner = new Statements();
        List<Line> result = new ArrayList<>();
        for (Line line : lines) {
            Cursor cursor = new Cursor(line);
            boolean directive = !scanner.inComment && cursor.eat('#');
            Line code = scanner.withoutBlockComments(line, directive ? cursor.behind() : 0);
            result.add(directive ? cut(code, "//") : code);
        }
        return result;
    }

    static Line withoutLineComment(Line line) {
        return cut(cut(line, "//"), "#");
    }

    private static Line cut(Line line, String mark) {
        String text = line.text();
        for (int i = 0; i < text.length(); i = skipQuoted(text, i)) {
            if (text.startsWith(mark, i)) {
                return line.cleaned(text.substring(0, i));
            }
        }
        return line;
    }

    /** The index after the string or character constant that starts at an index; the next index if none does. */
    static int skipQuoted(String text, int at) {
        int end = at + 1;
        if (text.charAt(at) == '"') {
            while (end < text.length() && text.charAt(end) != '"') {
                end += text.charAt(end) == '\\' ? 2 : 1;
            }
            end++;
        } else if (text.charAt(at) == '\'') {
            end += text.startsWith("\\", end) ? 2 : 1;
            end += text.startsWith("'", end) ? 1 : 0;
        }
        return Math.min(end, text.length());
    }

    private Line withoutBlockComments(Line line, int from) {
        String text = line.text();
        if (!inComment && !text.contains("/*")) {
            return line;
        }
        char[] kept = text.toCharArray();
        for (int i = from; i < kept.length && (inComment || !startsComment(text, i)); ) {
            boolean edge = text.startsWith(inComment ? "*/" : "/*", i);
            if (edge || inComment) {
                Arrays.fill(kept, i, i + (edge ? 2 : 1), ' ');
                i += edge ? 2 : 1;
                inComment ^= edge;
            } else {
                i = skipQuoted(text, i);
            }
        }
        return line.cleaned(new String(kept));
    }

    private static boolean startsComment(String text, int at) {
        char c = text.charAt(at);
        if (c != '#') {
            return c == '/' && text.startsWith("//", at);
        }
        // A demangled name may hold `{lambda(int)#1}`.
        int end = at + 1;
        while (end < text.length() && Cursor.isDigit(text.charAt(end))) {
            end++;
        }
        return !(end > at + 1 && text.startsWith("}", end) && text.lastIndexOf('{', at) >= 0);
    }

    private void split(Line line) {
        String text = line.text();
        int start = 0;
        boolean blank = true;
        int i = 0;
        while (i < text.length()) {
            char c = text.charAt(i);
            if ((c == '#' || c == '/') && (blank || startsComment(text, i))) {
                break;
            }
            if (c == ';') {
                add(line, start, i, blank);
                start = i;
            }
            blank = c == ';' || (blank && Cursor.isSpace(c));
            i = c == '"' || c == '\'' ? skipQuoted(text, i) : i + 1;
        }
        add(line, start, i, blank);
    }

    private void add(Line line, int start, int end, boolean blank) {
        String text = line.text();
        if (blank) {
            return;
        }
        Limit.LINES.check(statements.size());
        if (start > WIDEST) {
            Span whole = new Span(line.file(), line.number(), start + 2, end - start - 1);
            statements.add(new Line(
                    text.substring(start, end),
                    line.file(),
                    line.number(),
                    line.rewritten() != null ? line.rewritten() : whole,
                    line.caller()));
        } else {
            statements.add(
                    start == 0 && end == text.length()
                            ? line
                            : line.cleaned(" ".repeat(start) + text.substring(start, end)));
        }
    }
}

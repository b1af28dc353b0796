package dev.asmgrade.asm.gas;

import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Limit;
import dev.asmgrade.asm.model.Line;
import dev.asmgrade.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Cuts lines into statements and drops their comments. Columns are kept, and so is a {@code ;} before a statement. */
final class Statements {
    private static final int WIDEST = 400;

    private final List<Line> statements = new ArrayList<>();
    private boolean inComment;

    private Statements() {}

    static List<Line> of(List<Line> lines) {
        Statements result = new Statements();
        for (int i = 0; i < lines.size(); i++) {
            Line line = result.withoutBlockComments(lines.get(i), 0);
            int last = endOfOpenString(line.text(), lines, i);
            if (last > i) {
                StringJoiner text = new StringJoiner("\n").add(line.text());
                while (i < last) {
                    text.add(lines.get(++i).text());
                }
                // A backslash continues no line: as keeps it, and writes the line's end as `n`.
                line = line.rewrittenTo(text.toString().replace("\\\n", "\\\\n"));
            }
            result.split(line);
        }
        return result.statements;
    }

    /**
     * The index of the line that closes a string which this one leaves open. If the next quote does not end its line, the
     * string more likely lacks its own, and so it is left to be refused here.
     */
    private static int endOfOpenString(String text, List<Line> lines, int index) {
        int open = text.indexOf('"');
        if (open < 0 || closingQuote(text, open + 1) >= 0) {
            return index;
        }
        String head = text.substring(0, open).stripTrailing();
        if (!(head.endsWith(".ascii") || head.endsWith(".asciz") || head.endsWith(".string"))
                || head.contains("#")
                || head.contains("/")) {
            return index;
        }
        for (int last = index + 1; last < lines.size(); last++) {
            String next = lines.get(last).text();
            int close = closingQuote(next, 0);
            if (close >= 0) {
                String rest = next.substring(close + 1).strip();
                return rest.isEmpty() || rest.startsWith("#") ? last : index;
            }
        }
        return index;
    }

    private static int closingQuote(String text, int from) {
        for (int at = from; at < text.length(); at += text.charAt(at) == '\\' ? 2 : 1) {
            if (text.charAt(at) == '"') {
                return at;
            }
        }
        return -1;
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

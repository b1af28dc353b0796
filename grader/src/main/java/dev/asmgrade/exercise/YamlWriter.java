package dev.asmgrade.exercise;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.asmgrade.source.Quoting;
import java.util.Set;
import java.util.StringJoiner;

/** Writes {@link Yaml} in the compact style of a hand-written exercise, keeping which scalars were quoted. */
public final class YamlWriter {
    private static final int WIDTH = 100;

    private YamlWriter() {}

    /** One line. */
    public static String flow(Yaml node) {
        StringJoiner joined =
                node instanceof Yaml.Sequence ? new StringJoiner(", ", "[", "]") : new StringJoiner(", ", "{", "}");
        if (node instanceof Yaml.Scalar scalar) {
            return scalar.plain() && isSafe(scalar.text(), ",[]{}") ? scalar.text() : quote(scalar.text());
        } else if (node instanceof Yaml.Mapping mapping) {
            mapping.entries().forEach(entry -> joined.add(flow(Yaml.plain(entry.key())) + ": " + flow(entry.value())));
        } else {
            node.items().forEach(item -> joined.add(flow(item)));
        }
        return joined.toString();
    }

    /** Lines that end in a newline. */
    public static String block(Yaml.Mapping mapping, String indent) {
        StringBuilder out = new StringBuilder();
        for (Yaml.Entry entry : mapping.entries()) {
            boolean spread =
                    Set.of("cases", "expect", "calls", "live", "then", "trials").contains(entry.key());
            out.append(indent)
                    .append(flow(Yaml.plain(entry.key())))
                    .append(':')
                    .append(value(entry.value(), indent + "  ", spread));
        }
        return out.toString();
    }

    private static String value(Yaml node, String indent, boolean spread) {
        String line = flow(node);
        if (node instanceof Yaml.Scalar scalar) {
            return " " + scalar(scalar, indent);
        } else if (line.length() == 2 || (!spread && indent.length() + line.length() < WIDTH)) {
            return " " + line + "\n";
        } else if (node instanceof Yaml.Mapping mapping) {
            return "\n" + block(mapping, indent);
        }
        StringBuilder out = new StringBuilder("\n");
        for (Yaml item : node.items()) {
            String inner = value(item, indent + "  ", item instanceof Yaml.Mapping mapping && mapping.has("expect"));
            out.append(indent).append("- ").append(inner.stripLeading());
        }
        return out.toString();
    }

    private static String scalar(Yaml.Scalar scalar, String indent) {
        String text = scalar.text();
        boolean lines = text.lines().count() > 1
                && text.endsWith("\n")
                && !text.endsWith("\n\n")
                && text.charAt(0) > ' '
                && text.chars().allMatch(c -> c == '\n' || (c >= ' ' && c <= '~'));
        if (lines) {
            return "|\n" + text.indent(indent.length());
        }
        return (scalar.plain() && isSafe(text, "") ? text : quote(text)) + "\n";
    }

    private static boolean isSafe(String text, String banned) {
        return !text.isEmpty()
                && "\"'&*!|>%@`#?:,[]{} ".indexOf(text.charAt(0)) < 0
                && !text.equals("-")
                && !text.startsWith("- ")
                && !text.contains(": ")
                && !text.contains(" #")
                && !text.endsWith(":")
                && !text.endsWith(" ")
                && text.chars().noneMatch(c -> Character.isISOControl(c) || banned.indexOf(c) >= 0);
    }

    private static String quote(String text) {
        return Quoting.quote(text.getBytes(UTF_8));
    }
}

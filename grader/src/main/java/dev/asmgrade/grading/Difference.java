package dev.asmgrade.grading;

import dev.asmgrade.runtime.Addresses;
import dev.asmgrade.runtime.Machine;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Quoting;
import dev.asmgrade.source.Span;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * The first place where a value is not as expected.
 *
 * @param path such as {@code result->next->key}
 * @param detail where in a text the two part; may be empty
 * @param writer the student's last write to the place, if a replay knows it
 */
record Difference(String path, String expected, String actual, String detail, long writer) {
    private static final int BEFORE = 32;
    private static final int AFTER = 40;

    /** Shows two texts around their first difference, so that cutting never hides it. */
    static Difference ofText(String path, byte[] expected, byte[] actual, long writer) {
        int at = Math.max(0, Arrays.mismatch(expected, actual));
        int line = 1;
        int lineStart = 0;
        for (int i = 0; i < at; i++) {
            if (expected[i] == '\n') {
                line++;
                lineStart = i + 1;
            }
        }
        int from = Math.max(expected.length, actual.length) <= BEFORE + AFTER ? 0 : Math.max(0, at - BEFORE);
        String where = (line > 1 ? "line " + line + ", " : "") + "byte " + (at - lineStart + 1);
        String detail = actual.length == 0
                ? ""
                : at == actual.length
                        ? "it ends too soon, at " + where
                        : at == expected.length
                                ? "it goes on past the expected end, at " + where
                                : "the first difference is at " + where;
        return new Difference(
                path, window(expected, from, at + AFTER), window(actual, from, at + AFTER), detail, writer);
    }

    static Difference ofBytes(String path, byte[] expected, byte[] actual, long writer) {
        int at = Math.max(0, Arrays.mismatch(expected, actual));
        int from = Math.max(0, at - 8);
        return new Difference(
                path, hex(expected, from), hex(actual, from), "the first difference is at offset " + at, writer);
    }

    /** Part of a text in quotes. What was cut is counted outside them, where nobody takes it for text. */
    static String window(byte[] text, int from, int to) {
        int start = from;
        int end = text.length - from <= BEFORE + AFTER ? text.length : Math.min(text.length, to);
        while (start > 0 && start > from - 3 && start < text.length && (text[start] & 0xc0) == 0x80) {
            start--;
        }
        while (end < text.length && end < to + 3 && (text[end] & 0xc0) == 0x80) {
            end++;
        }
        return cut(start, Quoting.quote(Arrays.copyOfRange(text, start, end)), text.length - end);
    }

    private static String hex(byte[] bytes, int from) {
        int end = Math.min(bytes.length, from + 20);
        return cut(
                from,
                end <= from ? "(nothing)" : HexFormat.ofDelimiter(" ").formatHex(bytes, from, end),
                bytes.length - end);
    }

    private static String cut(int before, String shown, int after) {
        return (before > 0 ? "[" + Addresses.bytes(before) + "] " : "")
                + shown
                + (after > 0 ? " [" + Addresses.bytes(after) + " more]" : "");
    }

    Finding finding(Machine machine, String message) {
        Finding finding = Finding.error(Kind.MISMATCH, message).comparing(Finding.Comparison.of(expected, actual));
        Span written = machine.program().image().lineAt(writer);
        finding = written == null ? finding : finding.at(written, "it was last written here");
        return detail.isEmpty() ? finding : finding.note(detail);
    }
}

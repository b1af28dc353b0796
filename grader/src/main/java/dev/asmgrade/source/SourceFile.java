package dev.asmgrade.source;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A text file as its author saved it. Two files are the same only if they are one object. */
public final class SourceFile {
    private final String name;
    private final String text;

    public SourceFile(String name, String text) {
        this.name = name;
        this.text = text;
    }

    /** Reads UTF-8, or the encoding that a byte-order mark names. Other bytes become U+FFFD. */
    public static SourceFile decode(String name, byte[] bytes) {
        try (BOMInputStream in = BOMInputStream.builder()
                .setInputStream(new ByteArrayInputStream(bytes))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            String charset = Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8");
            String text = new String(in.readAllBytes(), charset);
            // Lines that end in CR alone, as some Mac programs still write them.
            return new SourceFile(name, text.indexOf('\n') < 0 ? text.replace('\r', '\n') : text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String name() {
        return name;
    }

    /** The name without its folders. */
    public String baseName() {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    public String text() {
        return text;
    }

    /** The text of a line, counted from 1, without its ending; empty past the last line. */
    public String line(int number) {
        int start = 0;
        for (int line = 1; line < number; line++) {
            start = text.indexOf('\n', start) + 1;
            if (start == 0) {
                return "";
            }
        }
        int end = text.indexOf('\n', start);
        return text.substring(start, end < 0 ? text.length() : end).stripTrailing();
    }

    @Override
    public String toString() {
        return name;
    }
}

package dev.asmgrade.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** Shows bytes as a C or YAML string, so that nothing in them is invisible or acts on a terminal. */
public final class Quoting {
    private Quoting() {}

    public static String quote(byte[] bytes) {
        String decoded = new String(bytes, UTF_8);
        boolean isText = decoded.indexOf('\ufffd') < 0;
        String text = isText ? decoded : new String(bytes, ISO_8859_1);
        StringBuilder out = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int named = "\n\t\r\"\\".indexOf(c);
            if (named >= 0) {
                out.append('\\').append("ntr\"\\".charAt(named));
            } else if (isInvisible(c) || (c > '~' && !isText)) {
                out.append(escape(c));
            } else {
                out.append(c);
            }
        }
        return out.append('"').toString();
    }

    /** The text with each control or invisible character but tab and newline written as an escape. */
    public static String visible(String text) {
        StringBuilder out = null;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            // The two joiners are part of names in several scripts.
            boolean hidden = ("\t\n\u200c\u200d".indexOf(c) < 0 && isInvisible(c)) || isLoneSurrogate(text, i);
            if (hidden && out == null) {
                out = new StringBuilder().append(text, 0, i);
            }
            if (out != null) {
                out.append(hidden ? escape(c) : String.valueOf(c));
            }
        }
        return out == null ? text : out.toString();
    }

    private static boolean isLoneSurrogate(String text, int index) {
        char c = text.charAt(index);
        return Character.isHighSurrogate(c)
                ? text.codePointAt(index) == c
                : Character.isLowSurrogate(c) && text.codePointBefore(index + 1) == c;
    }

    /** By fixed ranges, since Unicode's categories change with the JVM. */
    private static boolean isInvisible(char c) {
        return c < ' '
                || (c > '~'
                        && (c <= 0xa0
                                || c == 0xad
                                || (c >= 0x2000 && c <= 0x200f)
                                || (c >= 0x2028 && c <= 0x202f)
                                || (c >= 0x2060 && c <= 0x206f)
                                || c == 0xfeff
                                || c >= 0xfffe));
    }

    private static String escape(char c) {
        return c <= 0xff
                ? "\\x" + HexFormat.of().toHexDigits((byte) c)
                : "\\u" + HexFormat.of().toHexDigits(c);
    }
}

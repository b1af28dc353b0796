package dev.asmgrade.asm.model;

import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.x86.encode.Mnemonic;
import dev.asmgrade.x86.encode.Reg;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Recognises the classic causes of a refused line, which say more than the parser's own complaint. */
public final class Slips {
    private Slips() {}

    /** The finding for a refused statement: its classic cause if it has one, or else the refusal's own. */
    public static Finding explain(Refusal refusal, Line line, int start, int end, Dialect dialect) {
        Finding finding = refusal.finding();
        Finding cause = finding.kind() == Kind.SYNTAX ? cause(line, start, end, dialect) : null;
        if (cause != null) {
            return cause;
        }
        return finding.span() != null ? finding : line.blame(finding, start, end, "");
    }

    private static @Nullable Finding cause(Line line, int start, int end, Dialect dialect) {
        String text = line.text();
        boolean nasm = dialect == Dialect.NASM;
        char quote = 0;
        for (int i = start; i < end; i++) {
            char c = text.charAt(i);
            if (quote != 0 || c == '"' || (nasm && (c == '\'' || c == '`'))) {
                quote = quote == 0 ? c : quote == c ? 0 : quote;
                continue;
            }
            if (c > 0x7e && !Cursor.isNamePart(c)) {
                return strayCharacter(line, i, c);
            }
            boolean wordStart = i == 0 || !Cursor.isNamePart(text.charAt(i - 1));
            if (nasm && ((c == '#' && wordStart) || text.startsWith("//", i) || text.startsWith("/*", i))) {
                String mark = c == '#' ? "#" : text.substring(i, i + 2);
                return blame(line, i, mark.length(), "`" + mark + "` does not start a comment in NASM", "read as code")
                        .help("start the comment with `;`");
            }
        }
        return null;
    }

    private static Finding strayCharacter(Line line, int at, char c) {
        if ("\u2018\u2019\u201c\u201d\u201e\u00b4".indexOf(c) >= 0) {
            return blame(line, at, 1, "this is a curly quote, as a word processor makes them", "not a plain quote")
                    .help("type it again as `\"` or `'` in a code editor");
        }
        if ("\u2010\u2011\u2012\u2013\u2014\u2212".indexOf(c) >= 0) {
            return blame(line, at, 1, "this is a typographic dash, not a minus sign", "not `-`")
                    .help("type it again as `-`");
        }
        String code = "U+" + HexFormat.of().withUpperCase().toHexDigits(c);
        if (Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT) {
            String what = c == '\u00a0' ? "a no-break space" : "an invisible character";
            return blame(line, at, 1, "this is " + what + " (" + code + "), not a plain space", "here")
                    .help("delete it and type a space; it comes with text copied from a web page or a PDF");
        }
        return blame(line, at, 1, "the character " + code + " cannot stand outside a string or a comment", "here")
                .help("delete it");
    }

    private static Finding blame(Line line, int at, int length, String message, String label) {
        return line.blame(Finding.error(Kind.SYNTAX, message), at, at + length, label);
    }

    /** Refuses a register that the target lacks. */
    public static Reg requireOn(Arch arch, Reg register, Cursor cursor, int start) {
        if (register.existsOn(arch)) {
            return register;
        }
        Refusal refusal = cursor.error(
                start,
                "this is 64-bit code, but the target is i386",
                "`" + register.name() + "` exists only in 64-bit mode");
        throw register.type() == Reg.Type.R64 && register.number() < 8
                ? refusal.help("use `" + register.resizedTo(4).name() + "`")
                : refusal;
    }

    /** Refuses a word that is no instruction, with the nearest one that is. */
    public static Refusal unknownInstruction(
            Cursor cursor, int start, String word, Dialect dialect, Collection<String> others) {
        Refusal refusal = cursor.error(start, start + word.length(), "`" + word + "` is not an instruction", "unknown");
        String lower = word.toLowerCase(Locale.ROOT);
        for (Dialect other : Dialect.values()) {
            if (Mnemonic.find(lower, other) != null) {
                refusal =
                        refusal.help("that is how " + (other == Dialect.ATT ? "AT&T" : "Intel") + " syntax spells it");
            }
        }
        List<String> names = new ArrayList<>(Mnemonic.names(dialect));
        names.addAll(others);
        if (cursor.atEnd() && refusal.finding().help().isEmpty()) {
            refusal = refusal.help("if this is a label, put `:` after it");
        }
        return refusal.suggest(word, names, "");
    }
}

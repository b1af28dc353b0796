package dev.asmgrade.asm.gas;

import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Input;
import dev.asmgrade.asm.model.TextMacros;
import dev.asmgrade.source.Arch;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The macros of the C preprocessor, as it runs on assembly. */
final class CMacros extends TextMacros {
    private final Arch arch;

    CMacros(Input input, Arch arch) {
        super(input);
        this.arch = arch;
    }

    @Override
    protected int tokenEnd(String text, int at) {
        int end = at;
        while (end < text.length()
                && Cursor.isNamePart(text.charAt(end))
                && text.charAt(end) != '.'
                && text.charAt(end) != '$') {
            end++;
        }
        return end > at ? end : Statements.skipQuoted(text, at);
    }

    @Override
    protected @Nullable String builtIn(String name) {
        boolean wide = arch == Arch.X86_64;
        return switch (name) {
            case "__ASSEMBLER__", "__ELF__", "__linux__", "__linux", "__gnu_linux__", "__unix__", "__unix" -> "1";
            case "__GNUC__" -> "12";
            case "__USER_LABEL_PREFIX__" -> "";
            case "__SIZEOF_POINTER__", "__SIZEOF_LONG__" -> Integer.toString(arch.wordSize());
            case "__x86_64__", "__x86_64", "__amd64__", "__amd64", "__LP64__", "_LP64", "__SSE2__" -> wide ? "1" : null;
            case "__i386__", "__i386" -> wide ? null : "1";
            default -> null;
        };
    }

    @Override
    protected String argument(String body, int start, int end, String text) {
        String before = body.substring(Math.max(0, start - 40), start).stripTrailing();
        if (before.endsWith("##")
                || body.substring(end, Math.min(body.length(), end + 40))
                        .stripLeading()
                        .startsWith("##")) {
            return text;
        }
        // With the `#` before it, this one makes a `##` that `paste` drops.
        return before.endsWith("#") ? "#\"" + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"' : expand(text);
    }

    @Override
    protected String paste(String body) {
        if (!body.contains("#")) {
            return body;
        }
        StringJoiner pasted = new StringJoiner("");
        for (String part : body.split("##", -1)) {
            pasted.add(part.trim());
        }
        return pasted.toString();
    }
}

package dev.asmgrade.asm.nasm;

import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Input;
import dev.asmgrade.asm.model.Limit;
import dev.asmgrade.asm.model.TextMacros;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Span;
import org.jspecify.annotations.Nullable;

/** NASM's single-line macros. */
final class Defines extends TextMacros {
    /** The line being read, for {@code __LINE__}. */
    @Nullable
    Span place;
    /** The section that {@code __SECT__} goes back to. */
    String section = ".text";

    private final Arch arch;
    private final Contexts contexts;

    Defines(Input input, Arch arch, Contexts contexts) {
        super(input);
        this.arch = arch;
        this.contexts = contexts;
    }

    @Override
    protected String paste(String body) {
        return contexts.qualifyAll(body);
    }

    @Override
    protected int tokenEnd(String text, int at) {
        return Tokens.end(text, at);
    }

    @Override
    protected @Nullable String builtIn(String name) {
        return switch (name.replace("?", "")) {
            case "__OUTPUT_FORMAT__" -> "elf" + arch.bits();
            case "__BITS__" -> Integer.toString(arch.bits());
            case "__PTR__" -> arch == Arch.X86_64 ? "qword" : "dword";
            case "__NASM_MAJOR__", "__PASS__" -> "2";
            case "__NASM_MINOR__" -> "16";
            case "__NASM_SUBMINOR__" -> "1";
            case "__NASM_PATCHLEVEL__", "__POSIX_TIME__", "__TIME_NUM__", "__UTC_TIME_NUM__" -> "0";
            case "__DATE_NUM__", "__UTC_DATE_NUM__" -> "19700101";
            case "__NASM_VERSION_ID__" -> "0x02100100";
            case "__NASM_VER__" -> "\"2.16.01\"";
            case "__DATE__", "__UTC_DATE__" -> "\"1970-01-01\"";
            case "__TIME__", "__UTC_TIME__" -> "\"00:00:00\"";
            case "__SECT__" -> "[section " + section + "]";
            case "__LINE__" -> place == null ? null : Integer.toString(place.line());
            // Not the file's real name, which must not change a grade.
            case "__FILE__" -> "\"listing.asm\"";
            default -> null;
        };
    }

    /** Expands macros, joins what {@code %+} stands between, and expands what that made. */
    String expandAndJoin(String text) {
        String result = expand(text);
        for (int round = 0; result.contains("%+"); round++) {
            Limit.NESTING.check(round);
            StringBuilder joined = new StringBuilder();
            boolean glue = false;
            for (int at = 0, end; at < result.length(); at = end) {
                boolean operator = result.startsWith("%+", at);
                end = operator ? at + 2 : Tokens.end(result, at);
                while (operator && joined.length() > 0 && Cursor.isSpace(joined.charAt(joined.length() - 1))) {
                    joined.setLength(joined.length() - 1);
                }
                glue = operator || (glue && Cursor.isSpace(result.charAt(at)));
                joined.append(result, at, glue ? at : end);
            }
            if (joined.length() == result.length()) {
                break;
            }
            result = expand(joined.toString());
        }
        return result;
    }
}

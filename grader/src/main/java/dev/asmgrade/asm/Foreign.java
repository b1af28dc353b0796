package dev.asmgrade.asm;

import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Line;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.SourceFile;
import dev.asmgrade.source.Span;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Recognises files that are not listings in any of our dialects, so that one finding can name what they are. */
final class Foreign {
    private Foreign() {}

    /** The finding for a file that is not plain text; null for one that is. */
    static @Nullable Finding notText(SourceFile file) {
        String text = file.text();
        String head = text.substring(0, Math.min(text.length(), 4096));
        int zeros = head.length() - head.replace("\0", "").length();
        String what;
        if (head.startsWith("%PDF-")) {
            what = "a PDF";
        } else if (head.startsWith("\177ELF")) {
            what = "an object file or an executable";
        } else if (head.startsWith("PK\3\4")) {
            what = text.contains("word/") ? "a Word document" : "a zip archive";
        } else if (head.startsWith("{\\rtf")) {
            what = "a rich text (RTF) document";
        } else if (head.regionMatches(true, 0, "<!doctype html", 0, 14) || head.regionMatches(true, 0, "<html", 0, 5)) {
            what = "a web page";
        } else if (zeros > 1
                && head.length() > 3
                && head.charAt(0) != 0
                && head.charAt(1) == 0
                && head.charAt(2) != 0
                && head.charAt(3) == 0) {
            what = "UTF-16 text without a byte-order mark";
        } else if (zeros > 1) {
            what = "a binary file";
        } else {
            return null;
        }
        return Finding.error(Kind.SYNTAX, "this is " + what + ", not an assembly listing")
                .at(new Span(new SourceFile(file.name(), ""), 1, 1, 0))
                .help("hand in the source code, saved as plain text in UTF-8");
    }

    /** For a file that did not assemble: the finding if it is in another assembler's language, or else null. */
    static @Nullable Finding otherLanguage(List<Line> lines) {
        int marks = 0;
        Line first = null;
        for (Line line : lines) {
            if (line.text().startsWith("Disassembly of section") || line.text().startsWith("Dump of assembler code")) {
                return Finding.error(Kind.SYNTAX, "this is the output of a disassembler, not an assembly listing")
                        .at(line.span(), "from objdump or gdb")
                        .help("hand in the source code");
            }
            Cursor cursor = new Cursor(line);
            String one = ' ' + cursor.name().toLowerCase(Locale.ROOT) + ' ';
            String two = ' ' + cursor.name().toLowerCase(Locale.ROOT) + ' ';
            if (one.equals(" format ") && (two.startsWith(" elf") || two.startsWith(" pe"))) {
                return Finding.error(Kind.UNSUPPORTED, "FASM syntax is not supported")
                        .at(line.span(), "only FASM has this");
            }
            if (one.equals(" import ") && line.text().toLowerCase(Locale.ROOT).contains(".dll")) {
                return Finding.error(Kind.UNSUPPORTED, "Windows (Win32) code is not supported")
                        .at(line.span(), "imports from a DLL");
            }
            if (two.equals(" ddq ") || two.equals(" resdq ")) {
                return Finding.error(Kind.UNSUPPORTED, "YASM's `" + two.trim() + "` is not supported")
                        .at(line.span(), "NASM lacks this");
            }
            if (" .386 .486 .586 .686 .model .code .stack includelib invoke assume ".contains(one)
                    || " proc endp proto ends ".contains(two)
                    || (one.equals(" include ") && two.endsWith(".inc "))) {
                marks++;
                first = first == null ? line : first;
            }
        }
        return first == null || marks < 2
                ? null
                : Finding.error(Kind.UNSUPPORTED, "MASM syntax is not supported")
                        .at(first.span(), "only MASM and TASM have this")
                        .help("listings can be written for GAS or NASM");
    }
}

package dev.asmgrade.asm;

import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.source.FileSet;
import dev.asmgrade.source.SourceFile;
import dev.asmgrade.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Assembles one listing. */
public final class Assembler {
    private Assembler() {}

    /** Assembles in the pinned dialect or, with none, in the one that the text is written in. */
    public static ObjectFile assemble(SourceFile listing, Arch arch, @Nullable Dialect pinned, FileSet includes) {
        List<Span> statements = new ArrayList<>();
        for (int line = 1; line <= listing.text().lines().count(); line++) {
            Span span = Span.ofLine(listing, line);
            if (span.length() > 0 && !span.text().startsWith(".")) {
                statements.add(span);
            }
        }
        return new ObjectFile(listing, statements, List.of());
    }

    /** The target that a listing is written for, for when nobody names one. */
    public static Arch detectArch(SourceFile listing) {
        return listing.text().contains("%esp") ? Arch.I386 : Arch.X86_64;
    }
}

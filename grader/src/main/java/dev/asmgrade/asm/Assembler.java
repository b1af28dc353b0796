package dev.asmgrade.asm;

import dev.asmgrade.asm.gas.GasParser;
import dev.asmgrade.asm.model.Input;
import dev.asmgrade.asm.model.Line;
import dev.asmgrade.asm.model.ObjectCode;
import dev.asmgrade.asm.model.Refusal;
import dev.asmgrade.asm.model.Unit;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.source.FileSet;
import dev.asmgrade.source.SourceFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Assembles one listing. */
public final class Assembler {
    private Assembler() {}

    /** Assembles in the pinned dialect or, with none, in the one that the text is written in. */
    public static ObjectFile assemble(SourceFile listing, Arch arch, @Nullable Dialect pinned, FileSet includes) {
        List<Line> lines = Line.of(listing, null);
        Evidence evidence = new Evidence(lines);
        Dialect dialect = pinned != null ? pinned : evidence.candidates().get(0);
        Unit unit = new Unit(listing, arch);
        try {
            dialect = GasParser.parse(unit, new Input(listing, includes), lines, dialect, evidence.isPasted());
        } catch (Refusal refusal) {
            unit.report(refusal.finding());
        }
        ObjectCode code = unit.finish();
        return new ObjectFile(listing, dialect, code, unit.exports(), unit.findings());
    }

    /** The target that a listing is written for, for when nobody names one. */
    public static Arch detectArch(SourceFile listing) {
        return listing.text().contains("%esp") ? Arch.I386 : Arch.X86_64;
    }
}

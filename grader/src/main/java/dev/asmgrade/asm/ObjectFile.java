package dev.asmgrade.asm;

import dev.asmgrade.source.Dialect;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.SourceFile;
import dev.asmgrade.source.Span;
import java.util.List;

/** An assembled listing. It never changes, so one support listing serves every submission on every thread. */
public final class ObjectFile {
    final SourceFile source;
    final List<Span> statements;
    private final List<Finding> findings;

    ObjectFile(SourceFile source, List<Span> statements, List<Finding> findings) {
        this.source = source;
        this.statements = statements;
        this.findings = findings;
    }

    /** Every error and warning of the file. With an error among them, the file cannot be linked. */
    public List<Finding> findings() {
        return findings;
    }

    /** The dialect that the listing was read in. */
    public Dialect dialect() {
        return Dialect.ATT;
    }
}

package dev.asmgrade.asm;

import dev.asmgrade.asm.model.ObjectCode;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.SourceFile;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An assembled listing. It never changes, so one support listing serves every submission on every thread. */
public final class ObjectFile {
    final SourceFile source;
    final ObjectCode code;
    /** Whether it makes any symbol global. Pasted text does not, and then all its labels are on offer. */
    final boolean exports;

    private final Dialect dialect;
    private final List<Finding> findings;

    ObjectFile(SourceFile source, Dialect dialect, ObjectCode code, boolean exports, List<Finding> findings) {
        this.source = source;
        this.dialect = dialect;
        this.code = code;
        this.exports = exports;
        this.findings = List.copyOf(findings);
    }

    /** Every error and warning of the file. With an error among them, the file cannot be linked. */
    public List<Finding> findings() {
        return findings;
    }

    /** The dialect that the listing was read in. */
    public Dialect dialect() {
        return dialect;
    }

    boolean passedALimit() {
        return findings.stream().anyMatch(finding -> finding.kind() == Kind.LIMIT);
    }

    /** The names that it leaves to the linker. */
    Set<String> undefined() {
        Set<String> names = new HashSet<>();
        for (ObjectCode.Name name : code.symbols()) {
            if (name.section() == ObjectCode.UNDEFINED) {
                names.add(name.name());
            }
        }
        return names;
    }

    int errors() {
        int errors = 0;
        for (Finding finding : findings) {
            errors += finding.isError() ? 1 : 0;
        }
        return errors;
    }
}

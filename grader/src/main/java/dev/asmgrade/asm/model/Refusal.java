package dev.asmgrade.asm.model;

import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Spelling;
import java.util.Optional;

/** Abandons one statement. A finding without a span is about the statement as a whole. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Finding finding;

    public Refusal(Finding finding) {
        super(finding.message(), null, false, false);
        this.finding = finding;
    }

    public static Refusal syntax(String message) {
        return new Refusal(Finding.error(Kind.SYNTAX, message));
    }

    public static Refusal unsupported(String what) {
        return new Refusal(Finding.error(Kind.UNSUPPORTED, what + " is not supported"));
    }

    public Finding finding() {
        return finding;
    }

    public Refusal help(String advice) {
        return new Refusal(finding.help(advice));
    }

    /** Advises the nearest of the candidates, if one is near. */
    public Refusal suggest(String word, Iterable<String> candidates, String prefix) {
        Optional<String> nearest = Spelling.nearest(word, candidates);
        return nearest.isPresent() ? help("did you mean `" + prefix + nearest.get() + "`?") : this;
    }
}

package dev.asmgrade.authoring;

import dev.asmgrade.grading.Grader;
import dev.asmgrade.grading.Recording;
import dev.asmgrade.source.SourceFile;
import dev.asmgrade.source.Span;
import dev.asmgrade.source.Submission;
import dev.asmgrade.x86.Mnemonics;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One small damage to one of the solution's instructions.
 *
 * @param replacement empty for a deletion
 */
public record Mutation(Span instruction, String replacement) {
    /** What was tried, and which of it no case noticed. */
    public record Survey(int tried, List<Mutation> unnoticed) {}

    /** Each condition's opposite, its neighbour at the boundary, and its twin of the other signedness. */
    private static final Map<String, String> CONDITIONS = Map.ofEntries(
            Map.entry("e", "ne"),
            Map.entry("ne", "e"),
            Map.entry("s", "ns"),
            Map.entry("ns", "s"),
            Map.entry("o", "no"),
            Map.entry("no", "o"),
            Map.entry("p", "np"),
            Map.entry("np", "p"),
            Map.entry("l", "ge le b"),
            Map.entry("le", "g l be"),
            Map.entry("g", "le ge a"),
            Map.entry("ge", "l g ae"),
            Map.entry("b", "ae be l"),
            Map.entry("be", "a b le"),
            Map.entry("a", "be ae g"),
            Map.entry("ae", "b a ge"));

    /** Neighbours stand for each other. */
    private static final List<String> PAIRS = List.of(
            "add", "sub", "inc", "dec", "and", "or", "sar", "shr", "rol", "ror", "movsx", "movzx", "movsb", "movzb",
            "movsw", "movzw", "idiv", "div", "min", "max");

    private static final Pattern MNEMONIC = Pattern.compile("[a-zA-Z]+");
    private static final Pattern NUMBER =
            Pattern.compile("(?<![\\w.])(?:0[xX]\\p{XDigit}{1,15}|[1-9]\\d{0,17}|0)(?![\\w.])");

    public static Survey survey(Grader grader, int jobs) {
        Submission solution = Recording.solution(grader.exercise());
        List<Mutation> mutations =
                grader.instructions(solution).stream().flatMap(Mutation::of).toList();
        ExecutorService workers = Executors.newFixedThreadPool(jobs, Grader::thread);
        try {
            List<Mutation> unnoticed = mutations.stream()
                    .map(mutation -> CompletableFuture.supplyAsync(
                            () -> Optional.of(mutation).filter(each -> grader.passes(each.appliedTo(solution))),
                            workers))
                    .toList()
                    .stream()
                    .flatMap(result -> result.join().stream())
                    .toList();
            return new Survey(mutations.size(), unnoticed);
        } finally {
            workers.shutdownNow();
        }
    }

    private static Stream<Mutation> of(Span instruction) {
        String text = instruction.text();
        Matcher mnemonic = MNEMONIC.matcher(text);
        if (!mnemonic.lookingAt()) {
            return Stream.empty();
        }
        List<String> variants = new ArrayList<>(List.of(""));
        others(mnemonic.group().toLowerCase(Locale.ROOT))
                .forEach(other -> variants.add(other + text.substring(mnemonic.end())));
        for (MatchResult number : NUMBER.matcher(text).results().toList()) {
            for (long value : new long[] {Long.decode(number.group()) + 1, Long.decode(number.group()) - 1}) {
                variants.add(text.substring(0, number.start()) + value + text.substring(number.end()));
            }
        }
        return variants.stream().map(variant -> new Mutation(instruction, variant));
    }

    private static Stream<String> others(String mnemonic) {
        for (String family : List.of("j", "set", "cmov")) {
            String others = mnemonic.startsWith(family)
                    ? CONDITIONS.get(Mnemonics.canonical(mnemonic).substring(family.length()))
                    : null;
            if (others != null) {
                return Stream.of(others.split(" ", -1)).map(family::concat);
            }
        }
        return IntStream.range(0, PAIRS.size())
                .filter(i -> mnemonic.startsWith(PAIRS.get(i)))
                .mapToObj(
                        i -> PAIRS.get(i ^ 1) + mnemonic.substring(PAIRS.get(i).length()));
    }

    private Submission appliedTo(Submission solution) {
        SourceFile file = instruction.file();
        String[] lines = file.text().split("\n", -1);
        int start = instruction.column() - 1;
        String line = lines[instruction.line() - 1];
        lines[instruction.line() - 1] = line.substring(0, start)
                + replacement
                + line.substring(start + instruction.text().length());
        SourceFile damaged = new SourceFile(file.name(), String.join("\n", lines));
        return new Submission(
                solution.listings().stream()
                        .map(each -> each == file ? damaged : each)
                        .toList(),
                solution.files());
    }
}

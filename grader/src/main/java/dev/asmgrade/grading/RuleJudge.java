package dev.asmgrade.grading;

import dev.asmgrade.abi.SymbolNames;
import dev.asmgrade.cpu.CallStack;
import dev.asmgrade.cpu.Cpu;
import dev.asmgrade.cpu.Observer;
import dev.asmgrade.exercise.Exercise;
import dev.asmgrade.exercise.ExerciseException;
import dev.asmgrade.exercise.Rule;
import dev.asmgrade.image.Area;
import dev.asmgrade.image.Image;
import dev.asmgrade.image.Owner;
import dev.asmgrade.image.Symbol;
import dev.asmgrade.runtime.Activation;
import dev.asmgrade.runtime.Listener;
import dev.asmgrade.runtime.Machine;
import dev.asmgrade.runtime.Step;
import dev.asmgrade.runtime.kernel.SystemCalls;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Severity;
import dev.asmgrade.source.Spelling;
import dev.asmgrade.x86.Disassembly;
import dev.asmgrade.x86.Mnemonics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a case's runs an instruction at a time, and holds them to its rules on method. */
final class RuleJudge implements Observer, Listener {
    static final List<String> GROUPS = List.of("floating-point", "packed", "conditional-jump", "string");

    private static final String STRING = "(movs|lods|stos|cmps|scas)[bwdq]";

    /** One rule, with what has been seen of it. */
    private static final class Scope {
        final Rule rule;
        final long entry;
        final Set<String> seen = new HashSet<>();
        final Set<Long> reached = new HashSet<>();
        final Map<String, Long> systemCalls = new HashMap<>();
        /** The depth of the call stack at the function's entry; -1 outside the function. */
        int depth = -1;

        long steps;
        long bytes;

        Scope(Rule rule, long entry) {
            this.rule = rule;
            this.entry = entry;
        }
    }

    private final Build build;
    private final Image image;
    private final List<Scope> scopes = new ArrayList<>();
    private final Map<Long, Disassembly> instructions = new HashMap<>();
    private final Map<Long, String> functions = new HashMap<>();
    private @Nullable Finding broken;
    private long site;
    private int depth;

    RuleJudge(Build build, List<Rule> rules) {
        this.build = build;
        this.image = build.program().image();
        for (Rule rule : rules) {
            Symbol function = rule.function().isEmpty() ? null : build.symbol(rule.function());
            if (function != null || rule.function().isEmpty()) {
                scopes.add(new Scope(rule, function == null ? 0 : function.address()));
            }
        }
        for (Symbol symbol : image.symbols()) {
            boolean named = rules.stream()
                    .flatMap(rule -> Stream.concat(rule.forbid().calls().stream(), rule.require().calls().stream()))
                    .anyMatch(name -> List.of(name.split("\\|", -1)).contains(SymbolNames.sourceName(symbol.name())));
            if (named || symbol.binding() != Symbol.Binding.LOCAL) {
                functions.putIfAbsent(symbol.address(), SymbolNames.sourceName(symbol.name()));
            }
        }
    }

    /** A misspelt instruction would forbid nothing, so it is a fault of the exercise. */
    static void validate(Set<Rule> rules, Exercise exercise) {

        for (Rule rule : rules) {
            Stream.of(
                            rule.forbid().systemCalls(),
                            rule.require().systemCalls(),
                            rule.maxSystemCalls().keySet())
                    .flatMap(Collection::stream)
                    .flatMap(entry -> Stream.of(entry.split("\\|", -1)))
                    .filter(name -> !name.endsWith("*") && !SystemCalls.exists(name))
                    .findFirst()
                    .ifPresent(name -> {
                        throw new ExerciseException(rule.line(), "no system call is named `" + name + "`")
                                .in(exercise.file());
                    });
            for (String entry : Stream.concat(
                            rule.forbid().instructions().stream(), rule.require().instructions().stream())
                    .toList()) {
                List<String> known = Mnemonics.all();
                for (String name : entry.split("\\|", -1)) {
                    if (!GROUPS.contains(name)
                            && known.stream().noneMatch(mnemonic -> named(Mnemonics.canonical(name), mnemonic))) {
                        throw new ExerciseException(
                                        rule.line(),
                                        "no instruction is named `" + name + "`",
                                        Spelling.nearest(name, known)
                                                .map(near -> "did you mean `" + near + "`?")
                                                .orElse(
                                                        "use the Intel manual's names, in lower case and without AT&T suffixes"))
                                .in(exercise.file());
                    }
                }
            }
        }
    }

    @Override
    public void before(Cpu cpu, long address) {
        CallStack calls = cpu.calls();
        boolean fromStudent = site != 0 && image.ownerOf(site) == Owner.STUDENT;
        boolean isCall = fromStudent
                && calls.depth() > depth
                && instruction(site).mnemonic().equals("call")
                && address != site + instruction(site).length();
        boolean isTailCall = fromStudent
                && !isCall
                && functions.containsKey(address)
                && calls.depth() == depth
                && calls.depth() > 0
                && calls.callee(calls.depth() - 1) != address
                && instruction(site).mnemonic().startsWith("j");
        for (Scope scope : scopes) {
            if (scope.depth > calls.depth()) {
                scope.depth = -1;
            }
            if (scope.depth >= 0 && (isCall || isTailCall)) {
                called(
                        scope,
                        isCall
                                ? SymbolNames.sourceName(build.program().symbolAt(address))
                                : functions.getOrDefault(address, ""));
                if (isCall && isRunning(calls, address, scope)) {
                    use(scope, scope.rule.forbid().recursion(), "recursion", "recurse");
                }
            }
            if (scope.depth < 0 && (scope.entry == address || scope.entry == 0)) {
                scope.depth = scope.entry == 0 ? 0 : calls.depth();
            }
        }
        site = address;
        depth = calls.depth();
        for (Scope scope : scopes) {
            if (scope.depth >= 0 && image.ownerOf(address) == Owner.STUDENT) {
                executed(scope, address);
            }
        }
    }

    private static boolean isRunning(CallStack calls, long function, Scope scope) {
        boolean running = function == scope.entry || scope.seen.contains("recursion");
        for (int frame = calls.depth() - 2; frame >= Math.max(0, scope.depth - 1) && !running; frame--) {
            running = calls.callee(frame) == function;
        }
        return running;
    }

    private void executed(Scope scope, long address) {
        scope.steps++;
        if (scope.reached.add(address)) {
            Disassembly instruction = instruction(address);
            scope.bytes += instruction.length();
            note(
                    scope,
                    "instruction",
                    Rule.Uses::instructions,
                    name -> isInstruction(name, instruction),
                    "use `" + instruction.mnemonic() + "`");
        }
    }

    private void called(Scope scope, String function) {
        if (!function.startsWith("__x86.get_pc_thunk")) {
            note(scope, "call", Rule.Uses::calls, name -> named(name, function), "call `" + function + "`");
        }
    }

    /** Notes a use against both lists of a rule. An entry {@code a|b} stands for either. */
    private void note(
            Scope scope, String category, Function<Rule.Uses, List<String>> list, Predicate<String> test, String deed) {
        for (Rule.Uses uses : List.of(scope.rule.forbid(), scope.rule.require())) {
            for (String entry : list.apply(uses)) {
                if (Arrays.stream(entry.split("\\|", -1)).anyMatch(test)) {
                    use(scope, uses == scope.rule.forbid(), category + " " + entry, deed);
                }
            }
        }
    }

    private void use(Scope scope, boolean forbidden, String key, String deed) {
        scope.seen.add(key);
        if (forbidden && broken == null) {
            broken = Finding.error(Kind.RULE, subject(scope) + " must not " + deed)
                    .at(image.lineAt(site), "it does so here")
                    .help("the handout says which means are allowed");
        }
    }

    @Override
    public void wrote(long address, long size) {
        for (Scope scope : scopes) {
            if (scope.depth >= 0
                    && Area.IMAGE.contains(image.arch(), address)
                    && image.ownerOf(site) == Owner.STUDENT) {
                use(scope, scope.rule.forbid().globals(), "globals", "write to a global");
            }
        }
    }

    @Override
    public @Nullable Step entered(Machine machine, Activation activation) {
        for (Scope scope : scopes) {
            if (scope.depth >= 0 && activation.callee() == Owner.LIBRARY && activation.caller() == Owner.STUDENT) {
                called(scope, SymbolNames.sourceName(build.program().symbolAt(activation.entry())));
            }
        }
        return null;
    }

    @Override
    public void returned(Machine machine, Activation activation) {
        for (Scope scope : scopes) {
            if (scope.entry != 0 && scope.depth > machine.cpu().calls().depth()) {
                scope.depth = -1;
            }
        }
    }

    @Override
    public void systemCall(Machine machine, String name, boolean byLibrary) {
        for (Scope scope : scopes) {
            if (scope.depth >= 0) {
                scope.systemCalls.merge(name, 1L, Long::sum);
                if (!byLibrary) {
                    note(
                            scope,
                            "syscall",
                            Rule.Uses::systemCalls,
                            wanted -> named(wanted, name),
                            "make the `" + name + "` system call");
                }
            }
        }
    }

    /** What the run that just ended broke. Budgets hold for each trial by itself. */
    List<Finding> endTrial(Severity severity) {
        for (Scope scope : scopes) {
            over(scope, "runs too many instructions", scope.steps, scope.rule.maxSteps());
            over(scope, "has too many bytes of code", scope.bytes, scope.rule.maxBytes());
            scope.rule
                    .maxSystemCalls()
                    .forEach((name, most) -> over(
                            scope,
                            "makes too many `" + name + "` system calls",
                            scope.systemCalls.getOrDefault(name, 0L),
                            most));
            scope.steps = 0;
            scope.depth = -1;
            scope.systemCalls.clear();
        }
        site = 0;
        return broken == null ? List.of() : List.of(broken.as(severity));
    }

    private void over(Scope scope, String fault, long used, long budget) {
        if (used > budget && broken == null) {
            broken = atEntry(scope, subject(scope) + " " + fault)
                    .comparing(Finding.Comparison.of("at most " + budget, Long.toString(used)));
        }
    }

    /** What the rules require and no trial did. A rule on a function that never ran asks nothing. */
    List<Finding> unmet(Severity severity) {
        for (Scope scope : scopes) {
            Rule.Uses required = scope.rule.require();
            Map<String, String> deeds = new LinkedHashMap<>();
            required.instructions()
                    .forEach(name -> deeds.put(
                            "instruction " + name,
                            GROUPS.contains(name) ? "use a " + name + " instruction" : "use " + either(name)));
            required.calls().forEach(name -> deeds.put("call " + name, "call " + either(name)));
            required.systemCalls()
                    .forEach(name -> deeds.put("syscall " + name, "make the " + either(name) + " system call"));
            if (required.recursion()) {
                deeds.put("recursion", "recurse, with `call`");
            }
            if (required.globals()) {
                deeds.put("globals", "write to a global");
            }
            deeds.keySet().removeAll(scope.seen);
            if (!deeds.isEmpty() && !scope.reached.isEmpty()) {
                return List.of(atEntry(
                                scope,
                                subject(scope) + " must "
                                        + deeds.values().iterator().next() + ", and does not in this case")
                        .as(severity));
            }
        }
        return List.of();
    }

    private Finding atEntry(Scope scope, String message) {
        Symbol function = scope.entry == 0 ? null : build.symbol(scope.rule.function());
        return Finding.error(Kind.RULE, message)
                .at(function == null ? null : function.definition())
                .help("the handout says how this is to be done");
    }

    private static String either(String entry) {
        return "`" + entry.replace("|", "` or `") + "`";
    }

    private static String subject(Scope scope) {
        return scope.entry == 0 ? "the listing" : "`" + scope.rule.function() + "`";
    }

    private Disassembly instruction(long address) {
        return instructions.computeIfAbsent(address, build.program()::instructionAt);
    }

    /** A final {@code *} stands for any ending. */
    private static boolean named(String pattern, String name) {
        return pattern.endsWith("*") && !pattern.startsWith("operator")
                ? name.startsWith(pattern.substring(0, pattern.length() - 1))
                : pattern.equals(name);
    }

    private static boolean isInstruction(String name, Disassembly instruction) {
        String mnemonic = instruction.mnemonic();
        boolean vector = instruction.text().matches(".*\\bxmm\\d.*");
        boolean computes = vector && !mnemonic.matches("mov.*|lddqu|p?xor(p[sd])?");
        return switch (name) {
            case "floating-point" -> mnemonic.startsWith("f") || (computes && !mnemonic.startsWith("p"));
            case "packed" -> computes && (mnemonic.startsWith("p") || mnemonic.matches(".*p[sd]|cvtt?p.*"));
            case "conditional-jump" ->
                (mnemonic.startsWith("j") && !mnemonic.equals("jmp")) || mnemonic.startsWith("loop");
            case "string" -> !vector && mnemonic.matches(STRING + "?");
            default -> named(Mnemonics.canonical(name), Mnemonics.canonical(mnemonic));
        };
    }
}

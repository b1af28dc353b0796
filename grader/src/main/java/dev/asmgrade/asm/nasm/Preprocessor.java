package dev.asmgrade.asm.nasm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.asmgrade.asm.model.Conditions;
import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Input;
import dev.asmgrade.asm.model.Limit;
import dev.asmgrade.asm.model.Line;
import dev.asmgrade.asm.model.Refusal;
import dev.asmgrade.asm.model.Unit;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** NASM's {@code %} directives and the calls of its macros. */
final class Preprocessor {
    private static final List<String> TESTS = List.of(
            "",
            "def",
            "idn",
            "idni",
            "id",
            "num",
            "str",
            "token",
            "empty",
            "macro",
            "ctx",
            "env",
            "usable",
            "using",
            "defalias");
    private static final List<String> DIRECTIVES = List.of(
            "define",
            "include",
            "macro",
            "endmacro",
            "assign",
            "if",
            "ifdef",
            "ifndef",
            "ifidn",
            "elif",
            "else",
            "endif",
            "rep",
            "endrep",
            "rotate",
            "undef",
            "xdefine",
            "error",
            "warning",
            "strlen",
            "substr",
            "push",
            "pop");

    /** What {@code %push} opens. */
    private record Context(String name, int serial) {}

    /** The rounds of a {@code %rep}. */
    private static final class Repetition extends Input.Frame {
        final int depth;

        Repetition(List<Line> body, long rounds, int depth) {
            super(body, rounds);
            this.depth = depth;
        }
    }

    final Defines defines;

    private final Unit unit;
    private final Input input;
    private final NasmExpressions expressions;
    private final DefineDirectives definitions;
    private final Conditions conditions = new Conditions("%");
    private final Map<String, List<Macro>> macros = new LinkedHashMap<>();
    private final List<Context> contexts = new ArrayList<>();
    private int serial;

    Preprocessor(Unit unit, Input input, NasmExpressions expressions) {
        this.unit = unit;
        this.input = input;
        this.expressions = expressions;
        this.defines = new Defines(input, unit.arch());
        this.definitions = new DefineDirectives(defines, expressions, unit.arch());
    }

    void finish() {
        conditions.finish(unit);
    }

    /** The macros of this name in any letter case, the latest first. */
    List<Macro> macrosNamed(String word) {
        return macros.isEmpty() ? List.of() : macros.getOrDefault(word.toLowerCase(Locale.ROOT), List.of());
    }

    List<String> macroNames() {
        List<String> names = new ArrayList<>();
        for (List<Macro> overloads : macros.values()) {
            for (Macro macro : overloads) {
                names.add(macro.name());
            }
        }
        return names;
    }

    /** What is left of a line for the assembler; null if nothing. */
    @Nullable
    Line process(Line raw) {
        defines.place = unit.statement();
        String directive = directive(new Cursor(raw));
        if (conditional(directive, raw) || conditions.isSkipping()) {
            return null;
        }
        if (!directive.isEmpty()) {
            Cursor cursor = operands(raw);
            if (!definitions.run(directive, cursor)) {
                command(directive, cursor);
            }
            return null;
        }
        Line line = raw.rewrittenTo(defines.expandAndJoin(substitute(raw.text())));
        return macros.isEmpty() ? line : call(line);
    }

    private static String directive(Cursor cursor) {
        boolean marked = cursor.eat('%') && Cursor.isLetter(cursor.at(cursor.behind()));
        return marked ? cursor.name().toLowerCase(Locale.ROOT) : "";
    }

    /** A cursor after the directive, with the parameters of the current macro replaced. */
    private Cursor operands(Line raw) {
        Cursor cursor = new Cursor(raw.rewrittenTo(substitute(raw.text())));
        directive(cursor);
        return cursor;
    }

    private @Nullable MacroCall currentCall() {
        for (Input.Frame frame : input.frames()) {
            if (frame instanceof MacroCall call) {
                return call;
            }
        }
        return null;
    }

    /** Replaces {@code %1}, {@code %%label}, {@code %$label} and {@code %[macro]}. */
    private String substitute(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        MacroCall call = currentCall();
        StringBuilder out = new StringBuilder();
        // For each open bracket, where its `%[` began in the output; -1 for a plain one.
        Deque<Integer> brackets = new ArrayDeque<>();
        for (int at = 0, end; at < text.length(); at = end) {
            char c = text.charAt(at);
            int before = out.length();
            end = c == '%' && call != null ? call.substitute(text, at, out) : at;
            input.spend(out.length() - before);
            if (end > at) {
                continue;
            }
            end = Tokens.end(text, at);
            if (text.startsWith("%$", at)) {
                end = contextLocal(text, at + 1, out);
            } else if (text.startsWith("%[", at)) {
                brackets.push(out.length());
                end = at + 2;
            } else if (c == ']' && !brackets.isEmpty() && brackets.peek() >= 0) {
                int start = brackets.pop();
                out.replace(start, out.length(), defines.expandAndJoin(out.substring(start)));
            } else {
                if (c == '[') {
                    brackets.push(-1);
                } else if (c == ']') {
                    brackets.poll();
                }
                out.append(text, at, end);
            }
        }
        return out.toString();
    }

    private int contextLocal(String text, int start, StringBuilder out) {
        int end = start;
        while (text.startsWith("$", end)) {
            end++;
        }
        if (end - start > contexts.size()) {
            throw Refusal.syntax("`%$` needs a context, and none is open").help("open one with `%push`");
        }
        out.append("..@")
                .append(contexts.get(contexts.size() - (end - start)).serial())
                .append('.');
        return end;
    }

    private boolean conditional(String directive, Line raw) {
        String rest = directive.startsWith("if")
                ? directive.substring(2)
                : directive.startsWith("elif") ? directive.substring(4) : null;
        if (rest != null) {
            boolean negated = !TESTS.contains(rest) && rest.startsWith("n");
            String kind = negated ? rest.substring(1) : rest;
            BooleanSupplier test = () -> test(kind, directive, operands(raw)) != negated;
            if (directive.startsWith("if")) {
                conditions.begin(unit.statement(), test);
            } else {
                conditions.otherwise(test);
            }
        } else if (directive.equals("else")) {
            conditions.otherwise(null);
        } else if (directive.equals("endif")) {
            conditions.end();
        } else {
            return false;
        }
        return true;
    }

    private boolean test(String kind, String directive, Cursor cursor) {
        switch (kind) {
            case "" -> {
                return definitions.evaluate(cursor) != 0;
            }
            case "def" -> {
                boolean any = defines.isDefined(Tokens.requireName(cursor));
                for (String name : Tokens.all(cursor.rest())) {
                    any |= defines.isDefined(name);
                }
                return any;
            }
            case "macro" -> {
                return !macrosNamed(Tokens.requireName(cursor)).isEmpty();
            }
            case "ctx" -> {
                return !contexts.isEmpty()
                        && Tokens.all(cursor.rest())
                                .contains(contexts.get(contexts.size() - 1).name());
            }
            default -> {}
        }
        List<String> tokens = Tokens.all(defines.expandAndJoin(cursor.rest()));
        int signs = 0;
        while (kind.equals("num") && signs < tokens.size() && "+-".contains(tokens.get(signs))) {
            signs++;
        }
        char first = signs < tokens.size() ? tokens.get(signs).charAt(0) : ' ';
        return switch (kind) {
            case "idn", "idni" -> areIdentical(tokens, kind.equals("idni"), cursor);
            case "id" -> Tokens.isNameStart(first);
            case "num" -> Cursor.isDigit(first) && !tokens.get(signs).contains(".");
            case "str" -> Tokens.isQuote(first);
            case "token" -> tokens.size() == 1;
            case "empty" -> tokens.isEmpty();
            case "env", "usable", "using", "defalias" -> false;
            default -> throw unknown(directive);
        };
    }

    private static boolean areIdentical(List<String> tokens, boolean ignoreCase, Cursor cursor) {
        int comma = tokens.indexOf(",");
        if (comma < 0) {
            throw cursor.unexpected("`,` between the two texts");
        }
        // Strings are compared without their quotes.
        tokens.replaceAll(token ->
                Tokens.isQuote(token.charAt(0)) ? '"' + token.substring(1, Math.max(1, token.length() - 1)) : token);
        String left = String.join(" ", tokens.subList(0, comma));
        String right = String.join(" ", tokens.subList(comma + 1, tokens.size()));
        return ignoreCase ? left.equalsIgnoreCase(right) : left.equals(right);
    }

    private void command(String directive, Cursor cursor) {
        switch (directive) {
            case "macro", "imacro", "rmacro", "irmacro" -> {
                List<Line> body = body("macro");
                Macro macro = Macro.parse(definitions.expandRest(cursor), directive.charAt(0) == 'i', body);
                List<Macro> overloads = new ArrayList<>(macrosNamed(macro.name()));
                Limit.NESTING.check(overloads.size());
                overloads.removeIf(other -> other.name().equals(macro.name())
                        && other.least() == macro.least()
                        && other.most() == macro.most());
                overloads.add(0, macro);
                macros.put(macro.name().toLowerCase(Locale.ROOT), overloads);
            }
            case "unmacro", "unimacro" -> {
                Macro macro = Macro.parse(cursor, false, List.of());
                List<Macro> overloads = new ArrayList<>(macrosNamed(macro.name()));
                overloads.removeIf(other -> other.least() == macro.least() && other.most() == macro.most());
                macros.put(macro.name().toLowerCase(Locale.ROOT), overloads);
            }
            case "rep" -> {
                List<Line> body = body("rep");
                input.push(new Repetition(body, definitions.evaluate(cursor), conditions.depth()));
            }
            case "endm", "endmacro", "endrep" -> throw Refusal.syntax("this `%" + directive + "` closes nothing");
            case "exitrep", "exitmacro" -> exit(directive);
            case "rotate" -> {
                MacroCall call = currentCall();
                if (call == null) {
                    throw Refusal.syntax("`%rotate` belongs inside a macro");
                }
                call.rotate(definitions.evaluate(cursor));
            }
            case "include", "require" -> {
                Cursor path = definitions.expandRest(cursor);
                int start = path.position();
                input.push(new Input.Frame(
                        Tokens.code(input.include(new String(Tokens.string(path), UTF_8), path, start)), 1));
            }
            case "push" -> contexts.add(new Context(Tokens.name(cursor), ++serial));
            case "pop", "repl" -> {
                if (contexts.isEmpty()) {
                    throw Refusal.syntax("`%" + directive + "` needs a context, and none is open");
                }
                Context last = contexts.remove(contexts.size() - 1);
                if (directive.equals("repl")) {
                    contexts.add(new Context(Tokens.name(cursor), last.serial()));
                }
            }
            case "arg", "local" ->
                definitions.stackNames(
                        directive.equals("arg"), cursor, directive.equals("arg") ? "" : substitute("%$localsize"));
            case "error", "fatal" ->
                throw Refusal.syntax(
                        "the listing stops itself with `%" + directive + " " + defines.expand(cursor.rest()) + "`");
            case "warning" ->
                unit.report(Finding.warning(Kind.SYNTAX, "the listing warns: " + defines.expand(cursor.rest())));
            case "line", "pragma", "depend", "note", "aliases" -> {}
            case "clear", "pathsearch", "ipathsearch", "undefalias" ->
                throw Refusal.unsupported("the directive `%" + directive + "`");
            default -> throw unknown(directive);
        }
    }

    private static Refusal unknown(String directive) {
        return Refusal.syntax("`%" + directive + "` is not a directive of the preprocessor")
                .suggest(directive, DIRECTIVES, "%");
    }

    private void exit(String directive) {
        for (Input.Frame frame : input.frames()) {
            int depth = directive.equals("exitrep")
                    ? frame instanceof Repetition repetition ? repetition.depth : -1
                    : frame instanceof MacroCall call ? call.depth : -1;
            if (depth >= 0) {
                input.leave(frame);
                conditions.unwindTo(depth);
                return;
            }
        }
        throw Refusal.syntax("`%" + directive + "` has nothing to leave");
    }

    /** Takes the lines up to the {@code %endmacro} or {@code %endrep} that closes the current one. */
    private List<Line> body(String kind) {
        List<Line> body = new ArrayList<>();
        int depth = 1;
        for (Line line = input.next(); line != null; line = input.next()) {
            String directive = directive(new Cursor(line));
            boolean closes = directive.equals("end" + kind) || (kind.equals("macro") && directive.equals("endm"));
            depth += closes
                    ? -1
                    : directive.equals(kind) || directive.equals("i" + kind) || directive.equals("r" + kind) ? 1 : 0;
            if (depth == 0) {
                return body;
            }
            body.add(line);
        }
        throw Refusal.syntax("this `%" + kind + "` has no `%end" + kind + "`");
    }

    /** Starts the macro that a line calls, if it calls one, and returns what is left: its label, or nothing. */
    private @Nullable Line call(Line line) {
        Cursor cursor = new Cursor(line);
        String label = "";
        String word = Tokens.name(cursor);
        if (cursor.eat(':') || (macrosNamed(word).isEmpty() && !NasmParser.isKeyword(word))) {
            label = word;
            word = Tokens.name(cursor);
        }
        int start = cursor.behind() - word.length();
        String text = macrosNamed(word).isEmpty() ? "" : cursor.rest();
        List<String> given = Tokens.arguments(text, Integer.MAX_VALUE);
        for (Macro macro : macrosNamed(word)) {
            // NASM forgives a comma at the end.
            boolean spare = !macro.takes(given.size()) && text.endsWith(",") && macro.takes(given.size() - 1);
            if (macro.isNamed(word) && (macro.takes(given.size()) || spare) && !isRunning(macro)) {
                List<String> arguments = macro.bind(spare ? text.substring(0, text.length() - 1) : text);
                input.push(new MacroCall(
                        macro, arguments, label, ++serial, line.span(start, cursor.end()), conditions.depth()));
                return label.isEmpty() || macro.takesLabel()
                        ? null
                        : line.cleaned(cursor.text(0, start).stripTrailing().replace(":", "") + ":");
            }
        }
        return line;
    }

    /** A macro is not expanded inside itself, which lets it stand in for an instruction and still use it. */
    private boolean isRunning(Macro macro) {
        for (Input.Frame frame : input.frames()) {
            if (frame instanceof MacroCall call && call.macro == macro) {
                return true;
            }
        }
        return false;
    }
}

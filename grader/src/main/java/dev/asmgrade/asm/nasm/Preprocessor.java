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
import dev.asmgrade.source.Span;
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

    private final DefineDirectives definitions;
    private final Conditions conditions = new Conditions("%");
    private final Map<String, List<Macro>> macros = new LinkedHashMap<>();
    private final Contexts contexts = new Contexts();
    private int serial;

    Preprocessor(Unit unit, Input input, NasmExpressions expressions) {
        this.unit = unit;
        this.input = input;

        this.defines = new Defines(input, unit.arch(), contexts);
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
        Line line = raw.rewrittenTo(
                defines.expandAndJoin(substitute(raw.text(), raw.text().length())));
        return macros.isEmpty() ? line : call(line);
    }

    private static String directive(Cursor cursor) {
        boolean marked = cursor.eat('%') && Cursor.isLetter(cursor.at(cursor.behind()));
        return marked ? cursor.name().toLowerCase(Locale.ROOT) : "";
    }

    /** A cursor after the directive, with the parameters of the current macro replaced. */
    private Cursor operands(Line raw) {
        // In the body of a `%define`, the context that counts is the one where it is used.
        Cursor head = new Cursor(raw);
        boolean late = directive(head).equals("define");
        head.name("%{}#@~?");
        Cursor cursor = new Cursor(raw.rewrittenTo(
                substitute(raw.text(), late ? head.position() : raw.text().length())));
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

    /** Replaces {@code %1}, {@code %%label} and {@code %[macro]}, and {@code %$label} before the index {@code late}. */
    private String substitute(String text, int late) {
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
            if (Contexts.startsName(text, at) && (at < late || !brackets.isEmpty() && brackets.peek() >= 0)) {
                boolean glued = out.length() > 0 && Tokens.isNamePart(out.charAt(out.length() - 1));
                end = contexts.qualify(text, at, out);
                // Such a name is expanded before it is joined to its neighbours.
                if (glued || text.charAt(end - 1) == '}') {
                    out.replace(before, out.length(), defines.expand(out.substring(before)));
                }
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
                String name = Tokens.requireName(cursor);
                Macro wanted = cursor.atEnd() ? null : Macro.parse(name, cursor, false, List.of());
                return macrosNamed(name).stream()
                        .anyMatch(macro -> macro.isNamed(name)
                                && (wanted == null
                                        || macro.takes(Math.max(wanted.least(), macro.least()))
                                                && wanted.takes(Math.max(wanted.least(), macro.least()))));
            }
            case "ctx" -> {
                return contexts.isInAny(Tokens.all(cursor.rest()));
            }
            default -> {}
        }
        List<String> tokens = Tokens.all(defines.expandAndJoin(cursor.rest()));
        int signs = 0;
        while (kind.equals("num") && signs < tokens.size() && "+-".contains(tokens.get(signs))) {
            signs++;
        }
        String token = signs < tokens.size() ? tokens.get(signs) : " ";
        char first = token.charAt(token.length() > 1 && token.charAt(0) == '$' ? 1 : 0);
        return switch (kind) {
            case "idn", "idni" -> areIdentical(tokens, kind.equals("idni"), cursor);
            case "id" -> Tokens.isNameStart(first);
            case "num" -> Cursor.isDigit(first) && !token.contains(".");
            case "str" -> Tokens.isQuote(first);
            case "token" -> tokens.size() == 1;
            case "empty" -> tokens.isEmpty();
            case "env" -> false;
            case "usable", "using", "defalias" -> throw Refusal.unsupported("the directive `%" + directive + "`");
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
        // To NASM, nothing is not identical to nothing.
        return comma > 0 && (ignoreCase ? left.equalsIgnoreCase(right) : left.equals(right));
    }

    private void command(String directive, Cursor cursor) {
        switch (directive) {
            case "macro", "imacro", "rmacro", "irmacro" -> {
                List<Line> body = body("macro");
                Cursor head = definitions.expandRest(cursor);
                Macro macro = Macro.parse(Tokens.requireName(head), head, directive.charAt(0) == 'i', body);
                List<Macro> overloads = new ArrayList<>(macrosNamed(macro.name()));
                Limit.NESTING.check(overloads.size());
                overloads.removeIf(other -> other.name().equals(macro.name())
                        && other.least() == macro.least()
                        && other.most() == macro.most());
                overloads.add(0, macro);
                macros.put(macro.name().toLowerCase(Locale.ROOT), overloads);
            }
            case "unmacro", "unimacro" -> {
                Macro macro = Macro.parse(Tokens.requireName(cursor), cursor, false, List.of());
                List<Macro> overloads = new ArrayList<>(macrosNamed(macro.name()));
                overloads.removeIf(other -> other.least() == macro.least() && other.most() == macro.most());
                macros.put(macro.name().toLowerCase(Locale.ROOT), overloads);
            }
            case "rep" -> {
                List<Line> body = body("rep");
                cursor.eatWord(".nolist");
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
            case "push" -> contexts.push(Tokens.name(cursor));
            case "pop" -> contexts.pop(Tokens.name(cursor));
            case "repl" -> contexts.rename(Tokens.name(cursor));
            case "arg", "local" ->
                definitions.stackNames(
                        directive.equals("arg"),
                        cursor,
                        directive.equals("arg") ? "" : contexts.qualifyAll("%$localsize"));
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
        String first = Tokens.name(cursor);
        int after = cursor.position();
        if (start(first, "", cursor) != null) {
            return null;
        }
        // Any word before a macro is its label, even `jmp`.
        cursor.moveTo(after);
        cursor.eat(':');
        int end = cursor.position();
        Macro macro = first.isEmpty() ? null : start(Tokens.name(cursor), first, cursor);
        if (macro == null) {
            return line;
        }
        return macro.takesLabel()
                ? null
                : line.cleaned(cursor.text(0, end).stripTrailing().replace(":", "") + ":");
    }

    /** Starts the macro of this name that takes the rest of the line; null if none does. */
    private @Nullable Macro start(String name, String label, Cursor cursor) {
        List<Macro> overloads = macrosNamed(name);
        if (overloads.isEmpty()) {
            return null;
        }
        Span span = cursor.line().span(cursor.behind() - name.length(), cursor.end());
        String text = cursor.rest();
        int count = Tokens.arguments(text, Integer.MAX_VALUE).size();
        // NASM drops a comma at the end, whether or not it counts the nothing after it.
        boolean comma = text.endsWith(",");
        for (int given = count; given >= count - (comma ? 1 : 0); given--) {
            for (Macro macro : overloads) {
                if (macro.isNamed(name) && macro.takes(given) && !isRunning(macro)) {
                    List<String> arguments = macro.bind(comma ? text.substring(0, text.length() - 1) : text);
                    input.push(new MacroCall(macro, arguments, label, ++serial, span, conditions.depth()));
                    return macro;
                }
            }
        }
        return null;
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

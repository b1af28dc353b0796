package dev.asmgrade.asm.gas;

import dev.asmgrade.asm.model.Conditions;
import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Input;
import dev.asmgrade.asm.model.Label;
import dev.asmgrade.asm.model.Limit;
import dev.asmgrade.asm.model.Line;
import dev.asmgrade.asm.model.Refusal;
import dev.asmgrade.asm.model.Unit;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** GAS's own macros, repetitions and conditionals. */
final class Macros {
    private record Parameter(String name, String fallback, boolean required, boolean takesRest) {}

    private record Macro(List<Parameter> parameters, List<Line> body) {}

    /** One call of a macro, or the rounds of an {@code .irp}: each round has its own values for the names. */
    private final class Expansion extends Input.Frame {
        private final List<Map<String, String>> rounds;
        private final @Nullable Span call;
        private final int depth = conditions.depth();
        private final int serial = calls;

        Expansion(List<Line> body, List<Map<String, String>> rounds, @Nullable Span call) {
            super(body, rounds.size());
            this.rounds = rounds;
            this.call = call;
        }

        @Override
        protected Line expand(Line line, long number) {
            Map<String, String> values = rounds.get((int) number);
            Cursor cursor = new Cursor(line);
            if (alternate && call != null && cursor.eatWord("local")) {
                do {
                    values.put(cursor.name(), ".LL" + serial + "_" + values.size());
                } while (cursor.eat(','));
                return line.cleaned("");
            }
            Line expanded = line.rewrittenTo(substitute(line.text(), values, serial));
            return call == null ? expanded : expanded.calledFrom(call);
        }
    }

    private final Input input;
    private final GasExpressions expressions;
    private final Unit unit;
    private final Conditions conditions = new Conditions(".");
    private final Map<String, Macro> macros = new LinkedHashMap<>();
    private boolean alternate;
    private int calls;

    Macros(Input input, GasExpressions expressions) {
        this.input = input;
        this.expressions = expressions;
        this.unit = expressions.unit;
    }

    Set<String> names() {
        return macros.keySet();
    }

    boolean isSkipping() {
        return conditions.isSkipping();
    }

    void finish() {
        conditions.finish(unit);
    }

    /** Looks at a statement in a branch that is not taken. */
    void skip(Cursor cursor) {
        conditional(cursor.name().toLowerCase(Locale.ROOT), cursor);
    }

    /** Carries a directive out; false if it is not one of these. */
    boolean directive(String name, Cursor cursor) {
        switch (name) {
            case ".macro" -> define(cursor);
            case ".rept", ".rep" -> {
                List<Line> body = body(name, ".endr");
                long rounds = expressions.constant(cursor);
                if (rounds < 0) {
                    throw Refusal.syntax("a count cannot be negative");
                }
                input.push(new Input.Frame(body, rounds));
            }
            case ".irp", ".irpc" -> iterate(name, cursor);
            case ".endm", ".endr" -> unit.report(Finding.warning(Kind.SYNTAX, "this `" + name + "` closes nothing"));
            case ".exitm" -> exit();
            case ".purgem" -> macros.remove(cursor.name().toLowerCase(Locale.ROOT));
            case ".altmacro", ".noaltmacro" -> alternate = name.equals(".altmacro");
            default -> {
                return conditional(name, cursor);
            }
        }
        return true;
    }

    private boolean conditional(String name, Cursor cursor) {
        if (name.startsWith(".if") && DirectiveNames.isKnown(name)) {
            conditions.begin(cursor.line().span(), () -> test(name.substring(3), cursor));
        } else if (name.equals(".elseif")) {
            conditions.otherwise(() -> test("", cursor));
            cursor.rest();
        } else if (name.equals(".else")) {
            conditions.otherwise(null);
        } else if (name.equals(".endif")) {
            conditions.end();
        } else {
            return false;
        }
        return true;
    }

    private boolean test(String kind, Cursor cursor) {
        return switch (kind) {
            case "def", "ndef", "notdef" -> {
                Label label = unit.find(GasExpressions.requireName(cursor));
                yield (label != null && label.isDefined()) == kind.equals("def");
            }
            case "b", "nb" -> cursor.rest().isEmpty() == kind.equals("b");
            case "c", "nc", "eqs", "nes" -> {
                String both = cursor.rest();
                int comma = both.indexOf(',', both.startsWith("\"") ? Statements.skipQuoted(both, 0) : 0);
                if (comma < 0) {
                    throw cursor.unexpected("`,` between two strings");
                }
                yield both.substring(0, comma)
                                .trim()
                                .equals(both.substring(comma + 1).trim())
                        != kind.startsWith("n");
            }
            case "eq" -> expressions.constant(cursor) == 0;
            case "ge" -> expressions.constant(cursor) >= 0;
            case "gt" -> expressions.constant(cursor) > 0;
            case "le" -> expressions.constant(cursor) <= 0;
            case "lt" -> expressions.constant(cursor) < 0;
            default -> expressions.constant(cursor) != 0;
        };
    }

    /** Takes the statements up to the directive that closes the current one. */
    private List<Line> body(String opener, String closer) {
        List<Line> body = new ArrayList<>();
        int depth = 1;
        for (Line line = input.next(); line != null; line = input.next()) {
            Cursor cursor = new Cursor(line);
            cursor.eat(';');
            int start;
            String word;
            do {
                start = cursor.position();
                word = cursor.name("\\@()").toLowerCase(Locale.ROOT);
            } while (cursor.eat(':'));
            boolean opens = closer.equals(".endm")
                    ? word.equals(".macro")
                    : word.startsWith(".irp") || word.equals(".rept") || word.equals(".rep");
            depth += opens ? 1 : word.equals(closer) ? -1 : 0;
            body.add(depth == 0 ? line.cleaned(cursor.text(0, start)) : line);
            if (depth == 0) {
                return body;
            }
        }
        throw Refusal.syntax("this `" + opener + "` has no `" + closer + "`");
    }

    private void define(Cursor cursor) {
        List<Line> body = body(".macro", ".endm");
        int start = cursor.position();
        String name = cursor.name().toLowerCase(Locale.ROOT);
        if (name.isEmpty()) {
            throw cursor.unexpected("the macro's name");
        } else if (macros.containsKey(name)) {
            throw cursor.error(start, "the macro `" + name + "` is defined twice", "defined again here");
        }
        List<Parameter> parameters = new ArrayList<>();
        for (cursor.eat(','); !cursor.atEnd(); cursor.eat(',')) {
            String parameter = cursor.name();
            if (parameter.isEmpty()) {
                throw cursor.unexpected("the name of a parameter");
            }
            String qualifier = cursor.eat(':') ? cursor.name() : "";
            String fallback = cursor.eat('=') ? argument(cursor) : "";
            parameters.add(new Parameter(parameter, fallback, qualifier.equals("req"), qualifier.equals("vararg")));
        }
        macros.put(name, new Macro(parameters, body));
    }

    private void iterate(String directive, Cursor cursor) {
        List<Line> body = body(directive, ".endr");
        String name = GasExpressions.requireName(cursor);
        cursor.eat(',');
        List<Map<String, String>> rounds = new ArrayList<>();
        do {
            String value = argument(cursor);
            for (String each : directive.equals(".irpc") ? value.split("") : new String[] {value}) {
                Limit.ITEMS.check(rounds.size());
                rounds.add(Map.of(name, each));
            }
        } while (cursor.eat(',') || !cursor.atEnd());
        input.push(new Expansion(body, rounds, null));
    }

    /** Expands a macro; false if none has this name. */
    boolean call(String name, Cursor cursor) {
        Macro macro = macros.isEmpty() ? null : macros.get(name);
        if (macro == null) {
            return false;
        }
        Map<String, String> values = new HashMap<>();
        for (int next = 0; !cursor.atEnd(); cursor.eat(',')) {
            int start = cursor.position();
            Parameter parameter = named(macro, cursor);
            if (parameter == null && next == macro.parameters().size()) {
                throw cursor.error(
                                start,
                                cursor.end(),
                                "the macro `" + name + "` takes only " + next + " arguments",
                                "one too many")
                        .help("a space separates arguments too; put quotes around one that has spaces");
            }
            parameter = parameter != null ? parameter : macro.parameters().get(next++);
            values.put(parameter.name(), parameter.takesRest() ? cursor.rest() : argument(cursor));
        }
        for (Parameter parameter : macro.parameters()) {
            if (values.getOrDefault(parameter.name(), "").isEmpty()) {
                if (parameter.required()) {
                    throw Refusal.syntax("the macro `" + name + "` needs a value for `" + parameter.name() + "`");
                }
                values.put(parameter.name(), parameter.fallback());
            }
        }
        input.push(new Expansion(macro.body(), List.of(values), unit.statement()));
        calls++;
        return true;
    }

    /** Takes {@code name=}, if it comes next. */
    private static @Nullable Parameter named(Macro macro, Cursor cursor) {
        int start = cursor.position();
        String word = cursor.name();
        for (Parameter parameter : macro.parameters()) {
            if (parameter.name().equals(word) && cursor.eat('=')) {
                return parameter;
            }
        }
        cursor.moveTo(start);
        return null;
    }

    /** One argument: up to a comma, or to a space that {@code as} keeps, as it does beside {@code -} and {@code *}. */
    private String argument(Cursor cursor) {
        String text = cursor.line().text();
        int start = cursor.position();
        if (alternate && cursor.eat('%')) {
            return Long.toString(expressions.constant(cursor));
        }
        int angle = alternate && cursor.peek() == '<' ? text.indexOf('>', start) + 1 : 0;
        if (cursor.peek() == '"' || angle > 0) {
            int end = angle > 0 ? angle : Statements.skipQuoted(text, start);
            cursor.moveTo(end);
            return alternate && angle == 0 ? cursor.text(start, end) : cursor.text(start + 1, end - 1);
        }
        int depth = 0;
        int at = start;
        while (at < cursor.end() && (depth > 0 || cursor.at(at) != ',')) {
            char c = cursor.at(at);
            if (Cursor.isSpace(c) && depth == 0) {
                cursor.moveTo(at);
                if ("+/&|^<>=!~)]".indexOf(cursor.at(at - 1)) < 0 && "+/&|^<>=!".indexOf(cursor.peek()) < 0) {
                    break;
                }
                at = cursor.position();
            } else {
                depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
                at = Statements.skipQuoted(text, at);
            }
        }
        cursor.moveTo(Math.min(at, cursor.end()));
        return cursor.text(start, Math.min(at, cursor.end()));
    }

    private void exit() {
        for (Input.Frame frame : input.frames()) {
            if (frame instanceof Expansion expansion && expansion.call != null) {
                input.leave(frame);
                conditions.unwindTo(expansion.depth);
                return;
            }
        }
    }

    private String substitute(String text, Map<String, String> values, int serial) {
        StringBuilder result = new StringBuilder();
        for (int at = 0; at < text.length(); ) {
            boolean marked = text.charAt(at) == '\\' || (alternate && text.charAt(at) == '&');
            int start = marked ? at + 1 : at;
            int end = start;
            while (end < text.length()
                    && Cursor.isNamePart(text.charAt(end))
                    && !(end == at && text.charAt(at) == '$')) {
                end++;
            }
            String value = marked || alternate ? values.get(text.substring(start, end)) : null;
            if (value != null) {
                input.spend(value.length());
                result.append(value);
                end += alternate && text.startsWith("&", end) ? 1 : 0;
            } else if (text.startsWith("\\@", at)) {
                result.append(serial);
                end = at + 2;
            } else if (text.startsWith("\\()", at)) {
                end = at + 3;
            } else {
                end = Math.max(end, at + 1);
                result.append(text, at, end);
            }
            at = end;
        }
        return result.toString();
    }
}

package dev.asmgrade.asm.nasm;

import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Line;
import java.util.List;

/**
 * A multi-line macro.
 *
 * @param greedy whether the last parameter takes the rest of the line, commas and all
 * @param defaults the values of the parameters after the first {@code least}
 */
record Macro(
        String name, boolean ignoreCase, int least, int most, boolean greedy, List<String> defaults, List<Line> body) {

    /** Reads what follows the name after {@code %macro}. */
    static Macro parse(String name, Cursor cursor, boolean ignoreCase, List<Line> body) {
        int least = count(cursor);
        int most = !cursor.eat('-') ? least : cursor.eat('*') ? Integer.MAX_VALUE : count(cursor);
        boolean greedy = cursor.eat('+');
        cursor.eatWord(".nolist");
        return new Macro(
                name, ignoreCase, least, most, greedy, Tokens.arguments(cursor.rest(), Integer.MAX_VALUE), body);
    }

    private static int count(Cursor cursor) {
        int start = cursor.position();
        int end = start;
        while (Cursor.isDigit(cursor.at(end)) && end < start + 9) {
            end++;
        }
        if (end == start) {
            throw cursor.unexpected("the number of parameters").help("write `%macro name 0` for a macro that has none");
        }
        cursor.moveTo(end);
        return Integer.parseInt(cursor.text(start, end));
    }

    boolean isNamed(String word) {
        return ignoreCase || name.equals(word);
    }

    boolean takes(int count) {
        return count >= least && (count <= most || greedy);
    }

    /** The arguments of a call, with the defaults filled in. */
    List<String> bind(String text) {
        List<String> arguments = Tokens.arguments(text, greedy ? most : Integer.MAX_VALUE);
        while (arguments.size() >= least && arguments.size() - least < defaults.size()) {
            arguments.add(defaults.get(arguments.size() - least));
        }
        return arguments;
    }

    /** Whether it places the label of its call itself. */
    boolean takesLabel() {
        for (Line line : body) {
            if (line.text().contains("%00")) {
                return true;
            }
        }
        return false;
    }
}

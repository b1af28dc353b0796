package dev.asmgrade.asm.gas;

import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.x86.encode.Reg;
import java.util.List;

/**
 * Finds the end of a C++ name as Compiler Explorer prints it, such as {@code operator new(unsigned long)}. It takes
 * only text that {@code as} would refuse, so it never changes the meaning of a plain listing.
 */
final class DemangledNames {
    private static final List<String> SPECIAL = List.of(
            "vtable for ",
            "typeinfo for ",
            "typeinfo name for ",
            "VTT for ",
            "construction vtable for ",
            "guard variable for ",
            "non-virtual thunk to ",
            "virtual thunk to ",
            "covariant return thunk to ",
            "reference temporary ",
            "TLS init function for ",
            "TLS wrapper function for ");
    private static final List<String> TAGS =
            List.of("[abi:", "[clone ", "[complete ", "[base ", "[deleting ", "[allocating ");

    private DemangledNames() {}

    /** The index after the name that starts at the cursor; -1 if what starts there is not plainly a C++ name. */
    static int end(Cursor cursor) {
        String text = cursor.line().text();
        int start = cursor.position();
        int at = start;
        for (String special : SPECIAL) {
            at += text.startsWith(special, at) ? special.length() : 0;
        }
        boolean certain = at > start;
        int end = -1;
        while (at < cursor.end()) {
            char c = cursor.at(at);
            int next = at + 1;
            if (text.startsWith("operator", at) && !Cursor.isNamePart(cursor.at(at + 8))) {
                next = operatorEnd(cursor, at + 8);
            } else if (Cursor.isNamePart(c)) {
                while (Cursor.isNamePart(cursor.at(next))) {
                    next++;
                }
            } else if (text.startsWith("::", at) && cursor.at(at + 2) > ' ') {
                certain = true;
                next += cursor.at(at + 2) == '~' ? 2 : 1;
            } else if (c == '('
                    ? isParameterList(cursor, start, at)
                    : c == '[' ? isTag(text, at) : c == '<' || c == '{' && certain) {
                next = closer(cursor, at);
                if (next < 0) {
                    break;
                }
                certain |= c != '<' || (next == cursor.end() || cursor.at(next) == ':' || cursor.at(next) == '[');
            } else if (certain && text.startsWith("-in-", at)) {
                next += 3;
            } else if (c != ' '
                    && !((c == '*' || c == '&')
                            && at > start
                            && cursor.at(at - 1) != ' '
                            && (!certain || " *&".indexOf(cursor.at(next)) >= 0))) {
                break;
            }
            at = next;
            end = certain && c != ' ' ? at : end;
        }
        return end;
    }

    private static int operatorEnd(Cursor cursor, int from) {
        String text = cursor.line().text();
        for (String word : List.of("()", " new[]", " delete[]", "[]", "\"\"")) {
            if (text.startsWith(word, from)) {
                return from + word.length();
            }
        }
        int at = from;
        while ("+-*/%^&|~!=<>,".indexOf(cursor.at(at)) >= 0) {
            at++;
        }
        return cursor.at(at) == '(' || text.startsWith(" <", at)
                ? at
                : cursor.at(at - 1) == '<' && at - from > 1 ? at - 1 : from;
    }

    private static boolean isTag(String text, int at) {
        for (String tag : TAGS) {
            if (text.startsWith(tag, at)) {
                return true;
            }
        }
        return false;
    }

    /** Tells {@code f(int)} from {@code x(%rip)}, {@code x(,%rax,4)} and {@code x*(y)}. */
    private static boolean isParameterList(Cursor cursor, int start, int open) {
        String text = cursor.line().text();
        if (text.startsWith("(anonymous namespace)", open) || text.startsWith(" (.", open - 1)) {
            return true;
        }
        int end = open + 1;
        while (Cursor.isNamePart(cursor.at(end))) {
            end++;
        }
        char before = open > start ? cursor.at(open - 1) : ' ';
        boolean afterName = Cursor.isNamePart(before)
                || text.lastIndexOf("operator", open) >= start
                || before == '>'
                || before == ']';
        String first = text.substring(open + 1, end);
        boolean type = first.isEmpty()
                ? ")({".indexOf(cursor.at(end)) >= 0
                : !Cursor.isDigit(first.charAt(0)) && Reg.named(first) == null;
        return afterName && type && cursor.at(end) != '%';
    }

    /** The index after the bracket that closes the one at {@code open}, or -1. */
    private static int closer(Cursor cursor, int open) {
        int depth = 0;
        for (int at = open; at < cursor.end(); at++) {
            char c = cursor.at(at);
            depth += "(<[{".indexOf(c) >= 0 ? 1 : ")>]}".indexOf(c) >= 0 && cursor.at(at - 1) != '-' ? -1 : 0;
            if (depth == 0) {
                return cursor.at(open + 1) == '<' ? -1 : at + 1;
            }
        }
        return -1;
    }
}

package dev.asmgrade.runtime.cxx;

import dev.asmgrade.abi.Demangler;
import dev.asmgrade.source.Arch;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * A C++ symbol, demangled and shortened: {@code string::append} of {@code char const*, unsigned long}.
 *
 * @param name with no {@code std::}, {@code basic_}, result type or default template arguments
 * @param parameters their types, shortened alike; none for an object
 * @param variant the digit of a constructor or destructor in the ABI: 0 deleting, 1 complete, 2 base
 */
public record CxxName(
        String name, List<String> parameters, boolean isFunction, int variant, Arch arch, String identity) {
    /** A result type that stands for any class that is returned through a hidden pointer. */
    static final String IN_MEMORY = "struct { char bytes[32]; }";

    /** Pairs of a text and its replacement, applied in order. */
    private static final List<String> SHORTENINGS = List.of(
            // LLVM's demangler, whose names listings are pasted with, leaves out this space.
            "char>>",
            "char> >",
            // The string of before C++11 has another layout, and must not pass for today's.
            "std::basic_string<",
            "old_string<",
            "std::",
            "",
            "__cxx11::",
            "",
            "basic_",
            "",
            "<char, char_traits<char>, allocator<char> >",
            "",
            "<char, char_traits<char> >",
            "",
            " <char_traits<char> >",
            "",
            "<char_traits<char> >",
            "",
            "[abi:cxx11]",
            "",
            "__gnu_cxx::__normal_iterator<char const*, string >",
            "iterator",
            "__gnu_cxx::__normal_iterator<char*, string >",
            "iterator",
            " (",
            "(");

    public static boolean isCxx(String symbol) {
        return symbol.startsWith("_Z") || symbol.indexOf(' ') > 0 || symbol.contains("::");
    }

    public static CxxName of(String symbol, Arch arch) {
        String text = Demangler.demangle(symbol);
        int variant = symbol.endsWith("D0Ev") || text.endsWith("[deleting destructor]")
                ? 0
                : symbol.endsWith("D2Ev") || symbol.contains("C2E") || text.contains("[base object") ? 2 : 1;
        if (text.endsWith("structor]")) {
            text = text.substring(0, Math.max(0, text.lastIndexOf(" [")));
        }
        for (int i = 0; i < SHORTENINGS.size(); i += 2) {
            text = text.replace(SHORTENINGS.get(i), SHORTENINGS.get(i + 1));
        }
        String identity = variant == 0 ? text + " deleting" : text;
        int close = text.lastIndexOf(')');
        if (close < 0) {
            return new CxxName(text, List.of(), false, variant, arch, identity);
        }
        List<String> parameters = new ArrayList<>();
        int at = close;
        for (int depth = 0, end = close; at > 0 && depth >= 0; ) {
            char c = text.charAt(--at);
            depth += c == ')' || c == '>' ? 1 : c == '(' || c == '<' ? -1 : 0;
            if ((depth < 0 || (depth == 0 && c == ',')) && at + 1 < end) {
                parameters.add(0, text.substring(at + 1, end).trim());
                end = at;
            }
        }
        return new CxxName(
                withoutResult(text.substring(0, at)), List.copyOf(parameters), true, variant, arch, identity);
    }

    /** Only a template's name has its result before it, and those that we model return one word. */
    private static String withoutResult(String head) {
        int space = head.indexOf(' ');
        String first = head.substring(0, Math.max(0, space));
        return (space < 0 || first.endsWith("operator") || first.contains("<") ? head : head.substring(space + 1))
                .trim();
    }

    /** The class; empty for a free function. */
    String scope() {
        return name.substring(0, Math.max(0, name.indexOf("::")));
    }

    String member() {
        return name.substring(name.indexOf("::") < 0 ? 0 : name.indexOf("::") + 2);
    }

    String parameterList() {
        return String.join(", ", parameters);
    }

    /** A letter for each parameter, to tell overloads apart; {@code ?} for any other type. */
    String shape() {
        StringBuilder shape = new StringBuilder();
        for (String type : parameters) {
            shape.append(
                    switch (type) {
                        case "unsigned long" -> arch == Arch.X86_64 ? 'n' : '?';
                        case "unsigned int" -> arch == Arch.I386 ? 'n' : '?';
                        case "char" -> 'c';
                        case "char const*", "char*" -> 'p';
                        case "void*" -> 'v';
                        case "string const&", "string&" -> 's';
                        case "string&&" -> 'm';
                        case "iterator" -> 'i';
                        case "initializer_list<char>" -> 'l';
                        case "allocator<char> const&", "allocator<char>&&" -> 'a';
                        case "_Ios_Openmode" -> 'o';
                        case "align_val_t" -> 'A';
                        case "nothrow_t const&" -> 'T';
                        default -> '?';
                    });
        }
        return shape.toString();
    }

    /** The C prototype of a member function, whose first argument is {@code this}. */
    String method(String result) {
        return prototype(result, "void *this");
    }

    /** The C prototype of a free function or a static member. */
    String function(String result) {
        return prototype(result, "");
    }

    private String prototype(String result, String first) {
        StringJoiner prototype = new StringJoiner(", ", result + " function(", ")");
        if (!first.isEmpty()) {
            prototype.add(first);
        }
        for (String type : parameters) {
            if (!type.endsWith("_tag")) {
                prototype.add(inC(type));
            }
        }
        return prototype.toString();
    }

    /** A class that is passed by value travels as its members do. */
    private static String inC(String type) {
        return switch (type) {
            case "bool",
                    "char",
                    "signed char",
                    "unsigned char",
                    "short",
                    "unsigned short",
                    "int",
                    "unsigned int",
                    "long",
                    "unsigned long",
                    "long long",
                    "unsigned long long",
                    "float",
                    "double",
                    "long double",
                    "char const*",
                    "..." -> type;
            case "align_val_t" -> "size_t";
            case "_Setfill<char>" -> "char";
            case "initializer_list<char>" -> "void *, size_t";
            case "fpos<__mbstate_t>" -> "long long";
            default ->
                type.startsWith("_Ios_") || type.startsWith("_Set") || type.startsWith("_Reset") ? "int" : "void *";
        };
    }
}

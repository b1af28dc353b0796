package dev.asmgrade.abi;

import java.util.List;

/** A piece of a mangled name. Substitutions share pieces, so a name is a graph, and may print far longer than it is. */
final class Mangled {
    /** How deeply pieces may nest, in reading and in printing. */
    static final int MAX_DEPTH = 256;

    /** What a piece is; each says what its text and parts are. */
    enum Form {
        /** Text alone. */
        NAME,
        /** Text alone: a type of the language. */
        BUILTIN,
        /** Text in which each {@link #HOLE} stands for the next part, and each {@link #OPERAND} for it in brackets. */
        PATTERN,
        /** Text alone, or before one part: a constructor, destructor or conversion, which has no result type. */
        SPECIAL_MEMBER,
        /** A scope and a name. */
        NESTED,
        /** A function and a name inside it. */
        LOCAL,
        /** A name and a list of arguments. */
        TEMPLATE,
        /** A name and its function type. */
        ENCODING,
        /** A list of parameters, then the result if it is mangled; the text is the qualifiers. */
        FUNCTION,
        /** Its items, which print with commas between them. */
        LIST,
        /** A template argument that is a list. */
        PACK,
        /** A pattern, which is printed for each item of the pack that it names. */
        EXPANSION,
        /** {@code sizeof...} of a part. */
        PACK_SIZE,
        /** The text is an index into the arguments of the template that is being printed. */
        PARAMETER,
        /** A list of parameters; the text is the lambda's number. */
        LAMBDA,
        /** A type, which the text follows: a star, or a qualifier. */
        MODIFIED,
        /** A type, which the text follows. */
        REFERENCE,
        /** An element type and a dimension. */
        ARRAY,
        /** A member's type and its class. */
        MEMBER_POINTER
    }

    static final char HOLE = '\1';
    static final char OPERAND = '\2';

    /** The symbol is malformed, or past a bound. */
    static final class Unreadable extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unreadable() {
            super(null, null, false, false);
        }
    }

    final Form form;
    final String text;
    final List<Mangled> parts;

    Mangled(Form form, String text, List<Mangled> parts) {
        this.form = form;
        this.text = text;
        this.parts = parts;
    }

    static Mangled of(Form form, String text, Mangled... parts) {
        return new Mangled(form, text, List.of(parts));
    }

    static Mangled name(String text) {
        return of(Form.NAME, text);
    }

    static Mangled pattern(String text, Mangled... parts) {
        return of(Form.PATTERN, text, parts);
    }

    Mangled part(int index) {
        return parts.get(index);
    }

    /** A function's name without the functions that it is local to. */
    Mangled innermost() {
        Mangled name = this;
        while (name.form == Form.LOCAL) {
            name = name.part(1);
        }
        return name;
    }
}

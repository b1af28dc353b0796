package dev.asmgrade.asm;

import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Input;
import dev.asmgrade.asm.model.Line;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.FileSet;
import dev.asmgrade.source.SourceFile;
import dev.asmgrade.x86.encode.Reg;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Guesses whether listings are 32-bit or 64-bit code. */
final class Targets {
    private static final String WIDE =
            " syscall cltq cdqe cqto cqo endbr64 movabs movabsq pushq popq retq callq leaq .code64 use64 ";
    private static final String NARROW =
            " pusha pushad pushal popa popad pushfd pushl popl retl calll endbr32 .code32 use32 ";
    /** After a word, these make it a name that is being defined, and no instruction. */
    private static final String DEFINING = " equ db dw dd dq resb resw resd resq ";

    private final Input input;
    private final Set<String> included = new HashSet<>();
    private final Deque<List<Line>> unread = new ArrayDeque<>();
    /** In lower case: 32-bit code may well have a macro called {@code syscall}. */
    private final Set<String> macros = new HashSet<>();

    private final Set<String> wideMnemonics = new HashSet<>();
    private boolean wide;
    private boolean narrow;
    /** Code that pushes and names no 64-bit register is most likely passing arguments on the stack. */
    private boolean pushes;

    /** Set once a file has shown its target. */
    private boolean settled;

    private boolean inComment;

    private Targets(SourceFile listing, FileSet includes) {
        this.input = new Input(listing, includes);
    }

    /** The first listing that shows its target decides. */
    static Arch guess(List<SourceFile> listings, FileSet includes) {
        boolean pushes = false;
        for (SourceFile listing : listings) {
            Targets targets = new Targets(listing, includes);
            Arch shown = targets.readAll(listing);
            if (shown != null) {
                return shown;
            }
            pushes |= targets.pushes;
        }
        return pushes ? Arch.I386 : Arch.X86_64;
    }

    /** An included file may serve both targets, so its 64-bit code counts only if those before it show nothing. */
    private @Nullable Arch readAll(SourceFile listing) {
        unread.add(Line.of(listing, null));

        while (!unread.isEmpty()) {
            inComment = false;
            for (Line line : unread.remove()) {
                read(new Cursor(line));
                if (wide && !settled) {
                    return Arch.X86_64;
                }
            }
            settled = narrow || !wideMnemonics.isEmpty();
        }
        return !macros.containsAll(wideMnemonics) ? Arch.X86_64 : narrow ? Arch.I386 : null;
    }

    private void read(Cursor cursor) {
        String first = "";
        boolean inAddress = false;
        while (!cursor.atEnd() && (inComment || !("#;\"'`".indexOf(cursor.peek()) >= 0 || cursor.eat("//")))) {
            if (cursor.eat(inComment ? "*/" : "/*")) {
                inComment = !inComment;
                continue;
            }
            String word = cursor.name().toLowerCase(Locale.ROOT);
            if (word.isEmpty()) {
                inAddress |= cursor.peek() == '(' || cursor.peek() == '[';
                first = cursor.peek() == ':' ? "" : first;
                inAddress &= cursor.peek() != ')' && cursor.peek() != ']';
                cursor.moveTo(cursor.position() + 1);
            } else if (!inComment && first.isEmpty()) {
                first = word;
                mnemonic(word, cursor);
            } else if (!inComment) {
                operand(first, word, inAddress);
            }
        }
    }

    private void mnemonic(String word, Cursor cursor) {
        int start = cursor.position();
        String next = cursor.name().toLowerCase(Locale.ROOT);
        cursor.moveTo(start);
        if (cursor.peek() == '=' || cursor.peek() == ':' || DEFINING.contains(' ' + next + ' ')) {
            return;
        }
        switch (word) {
            case "macro", "imacro", ".macro" -> macros.add(next);
            case "include", ".include" -> include(cursor);
            case "push" -> pushes = true;
            case "int" -> narrow |= !cursor.text(start, cursor.end()).matches("(?s)[^#;]*[(,].*");
            default -> {
                narrow |= NARROW.contains(' ' + word + ' ');
                if (!settled && WIDE.contains(' ' + word + ' ')) {
                    wideMnemonics.add(word);
                }
            }
        }
    }

    private void operand(String mnemonic, String word, boolean inAddress) {
        Reg register = Reg.named(word);
        wide |= (register != null && !register.existsOn(Arch.I386))
                || (word.equals("rel") && mnemonic.equals("default"))
                || (word.equals("64") && mnemonic.equals("bits"));
        boolean pointer =
                (inAddress && !mnemonic.startsWith("lea")) || mnemonic.equals("push") || mnemonic.equals("pop");
        narrow |= word.equals("esp")
                || (register != null && register.size() == 4 && pointer)
                || (word.equals("32") && mnemonic.equals("bits"))
                || (word.equals("dword") && mnemonic.equals("push"));
        if (!settled && word.equals("rel") && inAddress) {
            wideMnemonics.add(word);
        }
    }

    private void include(Cursor cursor) {
        int start = cursor.position();
        char quote = cursor.peek();
        String rest = cursor.rest();
        int close = rest.indexOf(quote, 1);
        String path = close < 0 ? "" : rest.substring(1, close);
        if (input.exists(path, cursor) && included.add(path)) {
            unread.add(input.include(path, cursor, start));
        }
    }
}

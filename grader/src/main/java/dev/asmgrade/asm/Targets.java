package dev.asmgrade.asm;

import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.Line;
import dev.asmgrade.source.Arch;
import dev.asmgrade.x86.encode.Reg;
import java.util.List;
import java.util.Locale;

/** Guesses whether a listing is 32-bit or 64-bit code. */
final class Targets {
    private static final String WIDE =
            " syscall cltq cdqe cqto cqo endbr64 movabs movabsq pushq popq retq callq leaq .code64 use64 rel ";
    private static final String NARROW =
            " pusha pushad pushal popa popad pushfd pushl popl retl calll endbr32 .code32 use32 esp ";

    private Targets() {}

    /** One 64-bit register settles it. Otherwise it is 32-bit if it treats 32-bit registers as pointers, or uses {@code int}. */
    static Arch guess(List<Line> lines) {
        boolean narrow = false;
        boolean inComment = false;
        for (Line line : lines) {
            Cursor cursor = new Cursor(line);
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
                } else if (!inComment) {
                    first = first.isEmpty() ? word : first;
                    Reg register = Reg.named(word);
                    boolean onlyWide = register != null && !register.existsOn(Arch.I386);
                    if (onlyWide || WIDE.contains(' ' + word + ' ') || (first.equals("bits") && word.equals("64"))) {
                        return Arch.X86_64;
                    }
                    boolean pointer =
                            (inAddress && !first.startsWith("lea")) || first.equals("push") || first.equals("pop");
                    narrow |= NARROW.contains(' ' + word + ' ')
                            || (register != null && register.size() == 4 && pointer)
                            || (first.equals("bits") && word.equals("32"))
                            || (first.equals("push") && word.equals("dword"))
                            || word.equals("int")
                                    && first.equals("int")
                                    && cursor.peek() != ','
                                    && !cursor.rest().contains("(");
                }
            }
        }
        return narrow ? Arch.I386 : Arch.X86_64;
    }
}

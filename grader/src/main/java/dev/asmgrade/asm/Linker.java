package dev.asmgrade.asm;

import dev.asmgrade.image.Area;
import dev.asmgrade.image.Externals;
import dev.asmgrade.image.Image;
import dev.asmgrade.image.LineMap;
import dev.asmgrade.image.Owner;
import dev.asmgrade.image.Section;
import dev.asmgrade.image.Symbol;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Span;
import dev.asmgrade.x86.Register;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins assembled listings and the library into a program. */
public final class Linker {
    private Linker() {}

    /**
     * A program, or the reasons why there is none.
     *
     * @param overridden each strong definition of a student that took the place of one of the teacher's
     */
    public record Linked(@Nullable Image image, List<Finding> findings, List<Symbol> overridden) {}

    public static Linked link(Arch arch, List<ObjectFile> student, List<ObjectFile> teacher, Externals library) {
        long base = Area.IMAGE.start(arch);
        ByteBuffer code = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
        List<Symbol> symbols = new ArrayList<>();
        List<Span> statements = student.get(0).statements;
        long[] addresses = new long[statements.size()];
        for (int i = 0; i < addresses.length; i++) {
            Span span = statements.get(i);
            addresses[i] = base + code.position();
            String[] words = span.text().split("[\\s,$%:]+");
            switch (words[0]) {
                case "ret" -> code.put((byte) 0xc3);
                case "pushq" -> code.put((byte) (0x50 + number(words[1])));
                case "popq" -> code.put((byte) (0x58 + number(words[1])));
                case "movl" -> code.put((byte) (0xb8 + number(words[2]))).putInt(Integer.decode(words[1]));
                case "call" ->
                    code.put((byte) 0xe8)
                            .putInt((int) (library.resolve(words[1]).orElseThrow() - addresses[i] - 5));
                default ->
                    symbols.add(new Symbol(words[0], addresses[i], 0, Symbol.Binding.GLOBAL, Owner.STUDENT, span));
            }
        }
        Section text = new Section(
                ".text",
                Owner.STUDENT,
                base,
                code.position(),
                Arrays.copyOf(code.array(), code.position()),
                false,
                true);
        LineMap lines = new LineMap(addresses, statements.toArray(Span[]::new));
        return new Linked(
                new Image(arch, List.of(text), symbols, lines, List.of(), List.of(), List.of()), List.of(), List.of());
    }

    private static int number(String register) {
        return Register.byId(register).orElseThrow().number();
    }
}

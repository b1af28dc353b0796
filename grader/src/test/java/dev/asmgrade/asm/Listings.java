package dev.asmgrade.asm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.asmgrade.image.Externals;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.SourceFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Assembles and links text, with only a JDK. */
final class Listings {
    /** A library of a few names. */
    static final Externals LIBRARY = new Externals() {
        private final List<String> names = List.of("printf", "puts", "exit", "malloc", "_Znwm");

        @Override
        public OptionalLong resolve(String symbol) {
            return names.contains(symbol)
                    ? OptionalLong.of(0x70000000 + 16L * names.indexOf(symbol))
                    : OptionalLong.empty();
        }

        @Override
        public List<String> names() {
            return names;
        }

        @Override
        public String demangle(String symbol) {
            return Map.of("_Znwm", "operator new(unsigned long)", "_Z4makev", "make()")
                    .getOrDefault(symbol, symbol);
        }
    };

    private static final Map<String, String> FILES = Map.of(
            "bad.inc",
            "nop\nmovv rax, 1\n",
            "self.inc",
            "%include \"self.inc\"\n",
            "self.s",
            ".include \"self.s\"\n",
            "self.h",
            "#include \"self.h\"\n");

    private Listings() {}

    /** A {@code ¶} stands for a line break. */
    static ObjectFile assemble(String text) {
        return Assembler.assemble(
                new SourceFile("a.s", text.replace('¶', '\n')),
                Arch.X86_64,
                null,
                path -> Optional.ofNullable(FILES.get(path)).map(file -> file.getBytes(UTF_8)));
    }

    static Linker.Linked link(List<String> student, List<String> teacher) {
        return Linker.link(
                Arch.X86_64,
                student.stream().map(Listings::assemble).toList(),
                teacher.stream().map(Listings::assemble).toList(),
                LIBRARY);
    }

    /** The findings of assembling one listing or, if it assembles, of linking it. */
    static List<Finding> findings(String text) {
        ObjectFile file = assemble(text);
        return file.findings().isEmpty()
                ? Linker.link(Arch.X86_64, List.of(file), List.of(), LIBRARY).findings()
                : file.findings();
    }
}
